import type { RaceClient } from '../../client/types.js';
import { html, setShown, setText, type Widget } from '../dom.js';
import { formatMetres } from '../format.js';

const OUTAGE = 2000;

/** The button that drops this player's connection, and a line on how well the twin stood in for them. */
export function createOutage(client: RaceClient): Widget & { button: HTMLElement } {
  const button = html('button', { type: 'button' }, `Drop my connection for ${OUTAGE / 1000} s`);
  button.addEventListener('click', () => client.stall(OUTAGE));
  const element = html('p', { class: 'hud-note', role: 'status' });
  setShown(element, false);
  return {
    button,
    element,
    update(): void {
      const outage = client.race?.standings.find(({ id }) => id === client.car?.id)?.lastOutage;
      setShown(element, Boolean(outage));
      if (!outage) return;
      setText(
        element,
        `Your twin drove for ${(outage.duration / 1000).toFixed(1)} s, ending ${formatMetres(outage.miss)} off`,
      );
    },
  };
}
