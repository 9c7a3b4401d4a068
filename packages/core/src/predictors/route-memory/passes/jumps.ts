// An entity on the ground is not predicted to jump because somebody else did.
import { VELOCITY } from '../../../math/hermite.js';
import type { Vec3 } from '../../../math/vector.js';
import { SAMPLE } from '../store/index.js';
import type { Pass } from './pass.js';

/** A change of climb between two samples by this share of the speed is a jump, a fall or a landing, and not a hill. */
const KINK = 0.2;
/** A pass that climbs by less than this share of its speed is level. */
const LEVEL = 0.003;
/** Passes that take off within this many seconds of each other were thrown up by the same thing. */
const SAME_TAKE_OFF = 0.12;

/** Whether a standing entity's passes show that the ground takes it off its level along `axis` within `seconds`. */
export function leavesLevel(passes: Pass[], { x, y, z }: Vec3, seconds: number): boolean {
  let first = Infinity;
  let last = -Infinity;
  let hasSlope = false;
  for (const { rows, count, index, match, pace } of passes) {
    let takeOff = Infinity;
    let lastClimb = 0;
    for (let i = Math.max(0, index - 1); i < count && takeOff === Infinity; i++) {
      const at = i * SAMPLE + VELOCITY;
      const time = (rows[i * SAMPLE] - match) / 1000 / pace;
      const speedSquare = rows[at] * rows[at] + rows[at + 1] * rows[at + 1] + rows[at + 2] * rows[at + 2];
      const climb = rows[at] * x + rows[at + 1] * y + rows[at + 2] * z;
      if ((climb - lastClimb) ** 2 > KINK * KINK * speedSquare) takeOff = time;
      hasSlope ||= climb * climb > LEVEL * LEVEL * speedSquare;
      lastClimb = climb;
      if (time > seconds) break;
    }
    first = Math.min(first, takeOff);
    last = Math.max(last, takeOff);
  }
  if (first === Infinity) return hasSlope;
  // A ramp throws everyone up, at the same place.
  return passes.length > 1 && first > -SAME_TAKE_OFF / 2 && last - first < SAME_TAKE_OFF;
}
