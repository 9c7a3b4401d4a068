import type { RaceClient } from '../../client/types.js';
import { CONTACT_ROUND_TRIP } from '../../protocol/limits.js';
import type { SeeThroughReason } from '../../protocol/messages.js';
import { html, setShown, setText, type Widget } from '../dom.js';

const REASONS: Record<SeeThroughReason, string> = {
  latency: `Your round trip is too long for fair contact (limit: ${CONTACT_ROUND_TRIP} ms).`,
  lateInputs: 'Your inputs are reaching the server late.',
  joining: 'Contact starts in a moment, once you are clear.',
};

/** Tells the player why their car is see-through. */
export function createContactNotice(client: RaceClient): Widget {
  const reason = html('span');
  const title = html('strong', {}, 'Other cars pass through you. ');
  const element = html('p', { class: 'hud-contact hud-card', role: 'status' }, title, reason);
  return {
    element,
    update(): void {
      const { car, race, status } = client;
      setShown(element, Boolean(car?.seeThrough) && status === 'connected' && race?.phase !== 'results');
      if (car?.seeThrough) setText(reason, REASONS[car.seeThrough]);
    },
  };
}
