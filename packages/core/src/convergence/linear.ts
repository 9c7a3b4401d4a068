import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { addScaled, copy, rate } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { durationOf } from './duration.js';

/** The options of `linear`. */
export interface LinearOptions {
  /**
   * How far ahead the meeting point lies, in ms. Too low, and entities zigzag; too high, and they cut corners.
   * Default: the time between snapshots, 1,000 at most.
   */
  duration?: number;
}

class LinearBlend implements Blend {
  private time = 0;
  private duration = 0;
  private readonly leg = motion();

  constructor(private readonly chosen: number | undefined) {}

  start(correction: Correction): void {
    const { time, from, to } = correction;
    const { leg } = this;
    this.time = time;
    this.duration = durationOf(this.chosen, correction);
    to.sample(time + this.duration, leg);
    rate(leg.velocity, from.position, leg.position, this.duration / 1000);
    copy(leg.position, from.position);
  }

  apply(time: number, { position, velocity }: Motion): void {
    const elapsed = time - this.time;
    if (elapsed >= this.duration) return;
    addScaled(position, this.leg.position, this.leg.velocity, elapsed / 1000);
    copy(velocity, this.leg.velocity);
  }
}

/**
 * The point-to-point smoothing of DIS: straight and at one speed, to where the new trajectory will be.
 *
 * @example
 * const remotes = createRemotes({ convergence: linear({ duration: 200 }) });
 */
export function linear(options: LinearOptions = {}): Convergence {
  checkOptions('linear', options, { duration: A_POSITIVE_NUMBER });
  const { duration } = options;
  return { name: 'linear', createBlend: (): Blend => new LinearBlend(duration) };
}
