import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { hermite, ROW } from '../math/hermite.js';
import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { durationOf } from './duration.js';
import { storeRow } from './motion-table.js';

/** The options of `cubicSpline`. */
export interface CubicSplineOptions {
  /**
   * How far ahead the meeting point lies, in ms. Too low, and entities swerve; too high, and they cut corners.
   * Default: the time between snapshots, 1,000 at most.
   */
  duration?: number;
}

const meeting = motion();

class CubicSplineBlend implements Blend {
  private readonly ends = new Float64Array(2 * ROW);

  constructor(private readonly chosen: number | undefined) {}

  start(correction: Correction): void {
    const end = correction.time + durationOf(this.chosen, correction);
    correction.to.sample(end, meeting);
    storeRow(this.ends, 0, correction.time, correction.from);
    storeRow(this.ends, ROW, end, meeting);
  }

  apply(time: number, out: Motion): void {
    if (time < this.ends[ROW]) hermite(out, this.ends, 0, ROW, time);
  }
}

/**
 * A cubic from what is drawn to where the new trajectory will be, with the velocity of each at its end.
 *
 * @example
 * const remotes = createRemotes({ convergence: cubicSpline({ duration: 200 }) });
 */
export function cubicSpline(options: CubicSplineOptions = {}): Convergence {
  checkOptions('cubicSpline', options, { duration: A_POSITIVE_NUMBER });
  const { duration } = options;
  return { name: 'cubicSpline', createBlend: (): Blend => new CubicSplineBlend(duration) };
}
