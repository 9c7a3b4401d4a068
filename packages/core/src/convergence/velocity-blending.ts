import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { addScaled, subtract } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { durationOf } from './duration.js';

/** The options of `velocityBlending`. */
export interface VelocityBlendingOptions {
  /**
   * How long the blend lasts, in ms. Too low, and entities twitch; too high, and they slide.
   * Default: the time between snapshots, 1,000 at most.
   */
  duration?: number;
}

/**
 * Both projections share the new trajectory's acceleration, so it cancels from their difference. With h the share of
 * the blend that has passed, the offset from the trajectory is (1 − h) · gap in position + (1 − h)² · t · gap in velocity.
 */
class VelocityBlend implements Blend {
  private time = 0;
  private seconds = 0;
  private readonly gap = motion();

  constructor(private readonly chosen: number | undefined) {}

  start(correction: Correction): void {
    const { time, from, to } = correction;
    const { gap } = this;
    this.time = time;
    this.seconds = durationOf(this.chosen, correction) / 1000;
    to.sample(time, gap);
    subtract(gap.position, from.position, gap.position);
    subtract(gap.velocity, from.velocity, gap.velocity);
  }

  apply(time: number, { position, velocity }: Motion): void {
    const { gap, seconds } = this;
    const t = (time - this.time) / 1000;
    if (t >= seconds) return;
    const left = 1 - t / seconds;
    addScaled(position, addScaled(position, position, gap.position, left), gap.velocity, left * left * t);
    addScaled(velocity, addScaled(velocity, velocity, gap.position, -1 / seconds), gap.velocity, left * (3 * left - 2));
  }
}

/**
 * Projective velocity blending: fades from a projection of what was drawn, whose velocity itself fades to the new one.
 *
 * @example
 * const remotes = createRemotes({ convergence: velocityBlending({ duration: 200 }) });
 */
export function velocityBlending(options: VelocityBlendingOptions = {}): Convergence {
  checkOptions('velocityBlending', options, { duration: A_POSITIVE_NUMBER });
  const { duration } = options;
  return { name: 'velocityBlending', createBlend: (): Blend => new VelocityBlend(duration) };
}
