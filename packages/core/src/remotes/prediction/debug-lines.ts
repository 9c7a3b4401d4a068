import { motion } from '../../math/motion.js';
import { type Vec3, vec3 } from '../../math/vector.js';
import { Instant } from '../../timing/index.js';
import type { History } from '../../types/predictor.js';
import type { Path } from './path.js';

/** A prediction is shown from its snapshot to this far past the present. */
const LOOK_AHEAD_MS = 1000;
const PREDICTION_STEPS = 32;

export const snapshotPoints = (history: History): Vec3[] =>
  Array.from({ length: history.length }, (_, i) => history.position(history.length - 1 - i, vec3()));

export function predictionPoints({ timeout, tracker }: Path, newest: number, now: number): Vec3[] {
  const span = Math.max(0, now - newest) + LOOK_AHEAD_MS;
  const instant = new Instant();
  return Array.from({ length: PREDICTION_STEPS + 1 }, (_, step) => {
    const out = motion();
    instant.shownTime = newest + (span * step) / PREDICTION_STEPS;
    timeout.ease(instant);
    tracker.sample(instant.easedTime, out);
    return out.position;
  });
}
