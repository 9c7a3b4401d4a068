import type { ConnectionStatus, RaceClient } from '../../client/types.js';
import { html, renderOnChange, setShown, setText, type Widget } from '../dom.js';
import { ordinalSuffix } from '../format.js';

/** How long, in ms, a passing message stays. */
const GO_TIME = 900;
const FINAL_LAP_TIME = 2000;

const CONNECTION_TITLES: Record<ConnectionStatus, string> = {
  connecting: 'Connecting…',
  connected: 'Joining the race…',
  reconnecting: 'Connection lost. Reconnecting…',
  refused: 'Could not join the race',
  closed: 'Disconnected',
};

interface Callout {
  kind: 'count' | 'go' | 'warning' | 'news';
  text: string;
  detail?: string;
}

/** The one thing most worth shouting now. */
function chooseCallout({ race, car, drawTime, status }: RaceClient): Callout | null {
  if (!race || !car || status !== 'connected' || race.phase === 'results') return null;
  const sinceStart = drawTime - race.startsAt;
  if (sinceStart < 0) {
    const detail = `${race.track.name} · ${race.laps} ${race.laps === 1 ? 'lap' : 'laps'}`;
    return { kind: 'count', text: String(Math.ceil(-sinceStart / 1000)), detail };
  }
  if (sinceStart < GO_TIME) return { kind: 'go', text: 'Go!' };
  if (car.finished) {
    // The place is the server's to give: until it has seen the finish, a rival may yet have been first.
    const place = race.standings.findIndex(({ id, finishTime }) => id === car.id && finishTime !== null) + 1;
    const text = place > 0 ? `Finished ${place}${ordinalSuffix(place)}` : 'Finished';
    return { kind: 'news', text, detail: 'Waiting for the others' };
  }
  if (car.wrongWay) return { kind: 'warning', text: 'Wrong way' };
  const beginsFinalLap = race.laps > 1 && car.lap === race.laps && car.lapTime < FINAL_LAP_TIME;
  return beginsFinalLap ? { kind: 'news', text: 'Final lap' } : null;
}

/** The countdown, warnings and the state of the connection. */
export function createMessages(client: RaceClient): Widget {
  const callout = html('div', { class: 'hud-callout', role: 'status' });
  // Made anew on each change, which also restarts its animation.
  const shout = renderOnChange(callout, (shown: Callout | null) => {
    if (!shown) return [];
    const detail = shown.detail ? [html('p', { class: 'hud-card' }, shown.detail)] : [];
    return [html('strong', { 'data-kind': shown.kind }, shown.text), ...detail];
  });
  const title = html('strong');
  const reason = html('p');
  const retry = html('button', { type: 'button' }, 'Try again');
  retry.addEventListener('click', () => location.reload());
  const connection = html('div', { class: 'hud-connection hud-card', role: 'alert' }, title, reason, retry);

  return {
    element: html('div', {}, callout, connection),
    update(): void {
      const { status, race, problem } = client;
      shout(chooseCallout(client));
      setShown(connection, status !== 'connected' || !race);
      setText(title, CONNECTION_TITLES[status]);
      setText(reason, problem ?? '');
      setShown(retry, status === 'refused' || status === 'closed');
    },
  };
}
