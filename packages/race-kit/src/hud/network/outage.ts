import type { RaceClient, Standing } from '../../client/types.js';
import { html, setShown, setText, type Widget } from '../dom.js';
import { formatMetres } from '../format.js';

/** All in ms. */
const OUTAGE = 2000;
/** The server's account comes a round trip and a state after the outage. It is listened for a while longer. */
const [ANSWER_DELAY, ANSWER_WAIT] = [250, 2500];
/** How long the result stays over the race. It stays in the panel until the next drop. */
const RESULT_TIME = 7000;

const EXPLANATION = 'Your twin is a model on the server that drives as you do while you are offline.';

interface Drop {
  endsAt: number;
  answerAt: number;
  result?: NonNullable<Standing['lastOutage']>;
}

export interface Outage extends Widget {
  readonly button: HTMLElement;
  /** To lay over the race. `element` is the line for the panel. */
  readonly banner: HTMLElement;
  readonly isDropped: boolean;
}

function describe({ endsAt, answerAt, result }: Drop, now: number): string {
  if (now < endsAt) return `Connection dropped for ${Math.ceil((endsAt - now) / 1000)} s.`;
  if (result) {
    return `Your twin drove for ${(result.duration / 1000).toFixed(1)} s, and ended ${formatMetres(result.miss)} from you.`;
  }
  return now < answerAt + ANSWER_WAIT ? 'Connected again…' : 'The server reported no twin for that drop.';
}

/** The button that drops this player's connection, and what then happens: the outage, the twin, and how well it drove. */
export function createOutage(client: RaceClient): Outage {
  const button = html('button', { type: 'button', class: 'hud-wide' }, `Drop my connection for ${OUTAGE / 1000} s`);
  const element = html('p', { class: 'hud-note hud-wide hud-twin-result' });
  const headline = html('strong');
  const banner = html('p', { class: 'hud-outage hud-card', role: 'status' }, headline, ` ${EXPLANATION}`);
  let drop: Drop | undefined;
  const isDropped = (): boolean => drop !== undefined && performance.now() < drop.endsAt;

  button.addEventListener('click', () => {
    if (isDropped()) return;
    const endsAt = performance.now() + OUTAGE;
    drop = { endsAt, answerAt: endsAt + client.stats.roundTrip + ANSWER_DELAY };
    client.stall(OUTAGE);
  });

  /** Any late input is an outage to the server, so only a long one that comes when this one is due is taken. */
  function listen(drop: Drop, now: number): void {
    if (now < drop.answerAt || (drop.result && now > drop.answerAt + ANSWER_WAIT)) return;
    const outage = client.race?.standings.find(({ id }) => id === client.car?.id)?.lastOutage;
    if (outage && outage.duration > OUTAGE / 2) drop.result = outage;
  }

  return {
    button,
    element,
    banner,
    get isDropped(): boolean {
      return isDropped();
    },
    update(): void {
      const now = performance.now();
      setShown(element, drop !== undefined);
      setShown(banner, drop !== undefined && now < drop.answerAt + RESULT_TIME);
      if (!drop) return;
      listen(drop, now);
      banner.toggleAttribute('data-dropped', isDropped());
      for (const line of [headline, element]) setText(line, describe(drop, now));
    },
  };
}
