import type { RaceClient } from '../../client/types.js';
import { html, setAttribute, setShown, setText, svg, type Widget } from '../dom.js';

/** In km/h. */
const FULL_SCALE = 200;
const DIAL = 'M21.7 78.3a40 40 0 1 1 56.6 0';

export function createSpeedometer(client: RaceClient): Widget {
  const sweep = svg('path', { class: 'hud-sweep', d: DIAL, pathLength: FULL_SCALE });
  const reading = html('b');
  const unit = html('small');
  const dial = svg('svg', { viewBox: '0 0 100 100', 'aria-hidden': 'true' }, svg('path', { d: DIAL }), sweep);
  const element = html('div', { class: 'hud-speed hud-card' }, dial, reading, unit);
  return {
    element,
    update(): void {
      const { car, race } = client;
      setShown(element, car !== undefined && race?.phase !== 'results');
      if (!car) return;
      const speed = Math.round(Math.abs(car.speed) * 3.6);
      setText(reading, String(speed));
      setText(unit, car.speed < 0 && speed > 0 ? 'reverse' : 'km/h');
      setAttribute(sweep, 'stroke-dasharray', `${speed} ${2 * FULL_SCALE}`);
      element.classList.toggle('hud-off-track', car.offTrack);
    },
  };
}
