import type { RaceClient, Standing } from '../../client/types.js';
import { html, renderOnChange, setShown, setText, swatch, type Widget } from '../dom.js';
import { formatTime, ordinalSuffix } from '../format.js';

/** The winner's whole time, and the others' gaps to it. */
function describeFinish({ finishTime, lap, waiting }: Standing, winner: Standing): string {
  if (waiting) return 'next race';
  if (finishTime === null) return `on lap ${lap}`;
  const gap = finishTime - (winner.finishTime ?? finishTime);
  return gap > 0 ? `+${(gap / 1000).toFixed(2)}` : formatTime(finishTime);
}

function renderRows({ standings, ownId }: { standings: readonly Standing[]; ownId?: string }): HTMLElement[] {
  const fastest = Math.min(...standings.map(({ bestLap }) => bestLap ?? Number.POSITIVE_INFINITY));
  return standings.map((car, index) =>
    html(
      'tr',
      { 'aria-current': String(car.id === ownId) },
      html('td', {}, String(index + 1)),
      html('td', {}, swatch(car.colour), html('bdi', {}, car.name), html('small', {}, car.bot ? ' bot' : '')),
      html('td', {}, describeFinish(car, standings[0])),
      html('td', car.bestLap === fastest ? { class: 'hud-record' } : {}, formatTime(car.bestLap)),
    ),
  );
}

function headline(standings: readonly Standing[], ownId: string | undefined): string {
  const place = standings.findIndex(({ id, finishTime }) => id === ownId && finishTime !== null) + 1;
  if (place === 0) return 'Race over';
  return place === 1 ? 'You win!' : `You came ${place}${ordinalSuffix(place)}`;
}

/** The table between races, with the time until the server starts the next. */
export function createResults(client: RaceClient): Widget {
  const title = html('h2');
  const rows = html('tbody');
  const render = renderOnChange(rows, renderRows);
  const restart = html('p');
  const columns = ['#', 'Driver', 'Time', 'Best lap'].map((name) => html('th', { scope: 'col' }, name));
  const table = html('table', {}, html('thead', {}, html('tr', {}, ...columns)), rows);
  const element = html('section', { class: 'hud-results hud-card', 'aria-label': 'Results' }, title, restart, table);
  return {
    element,
    update(): void {
      const { race, car, status, drawTime } = client;
      setShown(element, race?.phase === 'results' && status === 'connected');
      if (race?.phase !== 'results') return;
      setText(title, headline(race.standings, car?.id));
      render({ standings: race.standings, ownId: car?.id });
      const seconds = Math.ceil(((race.restartsAt ?? drawTime) - drawTime) / 1000);
      setText(restart, seconds > 0 ? `Next race in ${seconds} s` : 'To the grid…');
    },
  };
}
