import type { RaceClient, Standing } from '../../client/types.js';
import { html, renderOnChange, setShown, setText, swatch, type Widget } from '../dom.js';
import { formatTime, ordinalSuffix } from '../format.js';
import type { HudSwitches } from '../options.js';

function noteOn({ finishTime, connected, bot, twin, seeThrough }: Standing): string {
  if (finishTime !== null) return 'finished';
  if (twin) return 'twin';
  if (!connected) return 'away';
  if (seeThrough) return 'no contact';
  return bot ? 'bot' : '';
}

function createStandings(client: RaceClient): Widget {
  const list = html('ol', { class: 'hud-standings hud-card', 'aria-label': 'Standings' });
  const render = renderOnChange(list, (rows: { name: string; colour: string; note: string; own: boolean }[]) =>
    rows.map(({ name, colour, note, own }, index) =>
      html(
        'li',
        { 'aria-current': String(own) },
        html('b', {}, String(index + 1)),
        swatch(colour),
        html('bdi', {}, name),
        html('small', {}, own ? 'you' : note),
      ),
    ),
  );
  return {
    element: list,
    update(): void {
      const cars = client.race?.standings ?? [];
      render(
        cars.map((car) => ({ name: car.name, colour: car.colour, note: noteOn(car), own: car.id === client.car?.id })),
      );
    },
  };
}

/** Position, lap, lap times, standings, and what the ghosts mean. */
export function createDashboard(client: RaceClient, switches: HudSwitches): Widget {
  const [place, suffix, field, lap, laps] = (['b', 'sup', 'span', 'b', 'span'] as const).map((tag) => html(tag));
  const times = { Time: html('dd'), Last: html('dd'), Best: html('dd') };
  const timeRows = Object.entries(times).flatMap(([label, value]) => [html('dt', {}, label), value]);
  const standings = createStandings(client);
  const meanings = ['Car: as predicted', 'Ghost: true position'].map((text) => html('li', {}, text));
  const legend = html('ul', { class: 'hud-key hud-card', 'aria-label': 'Legend' }, ...meanings);
  const element = html(
    'div',
    { class: 'hud-dashboard' },
    html(
      'div',
      { class: 'hud-card' },
      html(
        'div',
        { class: 'hud-progress' },
        html('p', { class: 'hud-place' }, place, suffix, field),
        html('p', { class: 'hud-lap' }, html('small', {}, 'Lap '), lap, laps),
      ),
      html('dl', { class: 'hud-times' }, ...timeRows),
    ),
    standings.element,
    legend,
  );
  return {
    element,
    update(): void {
      const { race, car } = client;
      setShown(element, Boolean(race && car) && race?.phase !== 'results');
      if (!race || !car) return;
      const position = race.standings.findIndex(({ id }) => id === car.id) + 1;
      setText(place, position > 0 ? String(position) : '–');
      setText(suffix, position > 0 ? ordinalSuffix(position) : '');
      setText(field, `/${race.standings.length}`);
      setText(lap, String(car.lap));
      setText(laps, `/${race.laps}`);
      setText(times.Time, formatTime(car.lapTime));
      setText(times.Last, formatTime(car.lastLap));
      setText(times.Best, formatTime(car.bestLap));
      times.Last.classList.toggle('hud-record', car.lastLap !== null && car.lastLap === car.bestLap);
      standings.update();
      setShown(legend, switches.truePositions);
    },
  };
}
