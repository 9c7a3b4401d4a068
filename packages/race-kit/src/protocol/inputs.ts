import { clamp } from '../math.js';
import type { Controls } from '../sim/controls.js';

/** Each input is two of these: one for 63 steering positions, and one for 8 × 8 pedal positions. */
const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_';
const LOCK = 31;
const PEDAL = 7;

export const INPUTS_PATTERN = /^(?:[0-9A-Za-z-][\w-])+$/;

/** A device that reports NaN counts as untouched. */
const level = (value: number, low: number, steps: number): number => Math.round(clamp(value || 0, low, 1) * steps);

export function encodeInput({ steer, throttle, brake }: Controls): string {
  return DIGITS[level(steer, -1, LOCK) + LOCK] + DIGITS[level(throttle, 0, PEDAL) * 8 + level(brake, 0, PEDAL)];
}

/** The input at `index` of a run of encoded ones. */
export function decodeInput(inputs: string, index = 0): Controls {
  const pedals = DIGITS.indexOf(inputs[2 * index + 1]);
  return {
    steer: (DIGITS.indexOf(inputs[2 * index]) - LOCK) / LOCK,
    throttle: (pedals >> 3) / PEDAL,
    brake: (pedals & 7) / PEDAL,
  };
}
