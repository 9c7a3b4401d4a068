import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { addScaled, subtract, vec3 } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';

/** The options of `exponential`. */
export interface ExponentialOptions {
  /**
   * The time constant in ms: 63% of a correction is gone after one, and 95% after three. Too low, and entities
   * twitch; too high, and they slide. Default: 100.
   */
  response?: number;
}

/** After this many time constants a ten-millionth is left. It is dropped, so that an entity rests exactly. */
const FADES_TO_VANISH = 16;

const target = motion();

class ExponentialBlend implements Blend {
  private time = 0;
  private readonly offset = vec3();

  constructor(private readonly response: number) {}

  start({ time, from, to }: Correction): void {
    this.time = time;
    to.sample(time, target);
    subtract(this.offset, from.position, target.position);
  }

  apply(time: number, { position, velocity }: Motion): void {
    const fades = (time - this.time) / this.response;
    if (fades >= FADES_TO_VANISH) return;
    const left = Math.exp(-fades);
    addScaled(position, position, this.offset, left);
    addScaled(velocity, velocity, this.offset, (-1000 * left) / this.response);
  }
}

/**
 * Lets the offset from the new trajectory die away. Unlike a lerp towards the target, it adds no lag.
 *
 * @example
 * const remotes = createRemotes({ convergence: exponential({ response: 80 }) });
 */
export function exponential(options: ExponentialOptions = {}): Convergence {
  checkOptions('exponential', options, { response: A_POSITIVE_NUMBER });
  const { response = 100 } = options;
  return { name: 'exponential', createBlend: (): Blend => new ExponentialBlend(response) };
}
