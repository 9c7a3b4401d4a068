import type { Controls } from '../../sim/controls.js';

/** Buttons of the standard mapping. */
const BUTTONS = { a: 0, b: 1, leftTrigger: 6, rightTrigger: 7, padLeft: 14, padRight: 15 };
/** A stick at rest reads up to about this much. */
const DEAD_ZONE = 0.15;

function readGamepad({ axes, buttons }: Gamepad): Controls {
  const level = (button: keyof typeof BUTTONS): number => buttons[BUTTONS[button]]?.value ?? 0;
  const stick = axes[0] ?? 0;
  const tilt = Math.max(0, Math.abs(stick) - DEAD_ZONE) / (1 - DEAD_ZONE);
  return {
    steer: Math.sign(stick) * tilt + level('padRight') - level('padLeft'),
    throttle: Math.max(level('rightTrigger'), level('a')),
    brake: Math.max(level('leftTrigger'), level('b')),
  };
}

export function readGamepads(): Controls[] {
  try {
    // Other devices, such as pedals and some mice, can rest with an axis at full tilt.
    return navigator.getGamepads().flatMap((pad) => (pad?.mapping === 'standard' ? [readGamepad(pad)] : []));
  } catch {
    // Browsers withhold gamepads from some frames and from plain HTTP.
    return [];
  }
}
