import type { RaceClient } from '../../client/types.js';
import { clamp } from '../../math.js';
import type { Controls } from '../../sim/controls.js';
import { html, setShown, type Widget } from '../dom.js';
import { readGamepads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { createTouchPad } from './touch.js';

interface Input extends Widget {
  read(): Controls;
  /** True on a phone or tablet, and on any other screen once it has been touched. */
  readonly usesTouch: boolean;
}

const keys = (...labels: string[]): HTMLElement[] => labels.map((label) => html('kbd', {}, label));

/** All the ways to drive, as one, with a hint that stays until the player has used any of them in a race. */
export function createInput(client: RaceClient, signal: AbortSignal): Input {
  const readKeys = listenToKeyboard(signal);
  const pad = createTouchPad(signal);
  const hint = html(
    'p',
    { class: 'hud-hint hud-card' },
    ...keys('↑', '←', '↓', '→'),
    ' or ',
    ...keys('W', 'A', 'S', 'D'),
    ' or a gamepad',
  );
  const autopilot = html('button', { type: 'button', class: 'hud-autopilot' }, 'Autopilot · take over');
  let hasDriven = false;
  let usesTouch = matchMedia('(pointer: coarse)').matches;

  function noteTouch(event: PointerEvent): void {
    usesTouch ||= event.pointerType === 'touch';
  }

  window.addEventListener('pointerdown', noteTouch, { signal });
  autopilot.addEventListener('click', () => {
    client.autopilot = false;
  });
  return {
    element: html('div', {}, pad.element, hint, autopilot),
    read(): Controls {
      const sources = [readKeys(), pad.read(), ...readGamepads()];
      const total = (name: keyof Controls): number =>
        clamp(
          sources.reduce((sum, one) => sum + one[name], 0),
          -1,
          1,
        );
      hasDriven ||= client.race?.phase === 'racing' && total('throttle') > 0;
      return { steer: total('steer'), throttle: total('throttle'), brake: total('brake') };
    },
    update(): void {
      const canDrive = client.car !== undefined && client.race?.phase !== 'results';
      setShown(pad.element, usesTouch && canDrive);
      setShown(hint, canDrive && !usesTouch && !hasDriven && !client.autopilot);
      setShown(autopilot, canDrive && client.autopilot);
    },
    get usesTouch(): boolean {
      return usesTouch;
    },
  };
}
