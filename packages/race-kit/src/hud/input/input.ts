import type { RaceClient } from '../../client/types.js';
import { clamp } from '../../math.js';
import type { Controls } from '../../sim/controls.js';
import { html, setShown, type Widget } from '../dom.js';
import { readGamepads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { createTouchPad } from './touch.js';

interface Input extends Widget {
  read(): Controls;
  /** As last read. */
  readonly throttle: number;
  /** True on a phone or tablet, and on any other screen once it has been touched. */
  readonly usesTouch: boolean;
}

/** A worn stick or trigger may rest a little off zero. */
const FIRM_PRESS = 0.3;

const keys = (...labels: string[]): HTMLElement[] => labels.map((label) => html('kbd', {}, label));

/** All the ways to drive, as one. Any of them takes over from the autopilot, and a hint stays until one is used in a race. */
export function createInput(client: RaceClient, signal: AbortSignal): Input {
  const takeOver = (): void => {
    client.autopilot = false;
  };
  const readKeys = listenToKeyboard(takeOver, signal);
  const pad = createTouchPad(signal);
  const hint = html(
    'p',
    { class: 'hud-hint hud-card' },
    ...keys('↑', '←', '↓', '→'),
    ' or ',
    ...keys('W', 'A', 'S', 'D'),
    ' or a gamepad',
  );
  const autopilot = html('button', { type: 'button', class: 'hud-autopilot' }, 'Autopilot · drive to take over');
  let hasDriven = false;
  let wasPressed = false;
  let throttle = 0;
  let usesTouch = matchMedia('(pointer: coarse)').matches;

  function noteTouch(event: PointerEvent): void {
    usesTouch ||= event.pointerType === 'touch';
  }

  window.addEventListener('pointerdown', noteTouch, { signal });
  autopilot.addEventListener('click', takeOver);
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
      throttle = total('throttle');
      const controls = { steer: total('steer'), throttle, brake: total('brake') };
      hasDriven ||= client.race?.phase === 'racing' && throttle > 0;
      // Only a new press: the autopilot can be switched on with a finger still down.
      const isPressed = Object.values(controls).some((level) => Math.abs(level) > FIRM_PRESS);
      if (isPressed && !wasPressed) takeOver();
      wasPressed = isPressed;
      return controls;
    },
    update(): void {
      const canDrive = client.car !== undefined && client.race?.phase !== 'results';
      setShown(pad.element, usesTouch && canDrive);
      setShown(hint, canDrive && !usesTouch && !hasDriven && !client.autopilot);
      setShown(autopilot, canDrive && client.autopilot);
    },
    get throttle(): number {
      return throttle;
    },
    get usesTouch(): boolean {
      return usesTouch;
    },
  };
}
