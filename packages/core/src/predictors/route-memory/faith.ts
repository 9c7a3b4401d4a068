// Notices that an entity has left a guide, and the sooner the more faithful it has been.
import { SECONDS_TO_LOYALTY } from './guide.js';

/** A mismatch this many times the usual one, over that many seconds, means that the entity has left its guide. */
const SURPRISE = 15;
const USUAL_LIFE = 60;
/**
 * A mismatch is the sum of two squared gaps, in this unit: position in seconds of travel, and velocity as a share of
 * the speed.
 */
export const GAP_UNIT = 0.08;

/**
 * Near 0 for a usual mismatch, and above 1 for one that is out of character. `tolerance` is usual even for an entity
 * that has shown none. It keeps two numbers at `record[at]`.
 */
export function surprise(
  record: Float64Array,
  at: number,
  mismatch: number,
  tolerance: number,
  elapsed: number,
): number {
  const usual = record[at];
  const judgedFor = Math.min(record[at + 1] + elapsed, USUAL_LIFE);
  const ratio = judgedFor > SECONDS_TO_LOYALTY ? mismatch / (SURPRISE * (usual + tolerance)) : 0;
  record[at] = usual + ((mismatch / Math.max(1, ratio) - usual) * elapsed) / judgedFor || 0;
  record[at + 1] = judgedFor;
  return ratio;
}
