import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { motion } from '../math/hermite.js';
import { smoothstep, smoothstepSlope } from '../math/scalar.js';
import { addScaled, subtract, vec3 } from '../math/vector.js';
import type { Motion } from '../predictors/predictor.js';
import type { Blend, Convergence, Correction } from './convergence.js';

export interface SpringOptions {
  /**
   * The spring's time constant in ms: nine tenths of a correction are gone after four of them. Too low, and entities
   * twitch; too high, and they slide. Default: grows with the age of the data, as corrections do.
   */
  response?: number;
}

const responseFor = (age: number): number => Math.min(18 + 4.5 * age ** 0.5, 400);

/** Between these many time constants the last of the offset is taken away, so that an entity rests exactly. */
const TAPER_FROM = 7;
const TAPER_SPAN = 3;

const target = motion();

class SpringBlend implements Blend {
  private time = 0;
  /** Per second. */
  private stiffness = 1;
  /** The offset is (offset + drift · t) · e^(−stiffness · t). */
  private readonly offset = vec3();
  private readonly drift = vec3();

  constructor(private readonly response: number | undefined) {}

  start({ time, from, to, age }: Correction): void {
    to.sample(time, target);
    this.time = time;
    this.stiffness = 1000 / (this.response ?? responseFor(age));
    subtract(this.offset, from.position, target.position);
    addScaled(this.drift, subtract(this.drift, from.velocity, target.velocity), this.offset, this.stiffness);
  }

  apply(time: number, { position, velocity }: Motion): void {
    const { stiffness, offset, drift } = this;
    const t = (time - this.time) / 1000;
    const taper = (stiffness * t - TAPER_FROM) / TAPER_SPAN;
    if (taper >= 1) return;
    const decay = Math.exp(-stiffness * t);
    const left = decay * (1 - smoothstep(taper));
    const leftRate = -stiffness * (left + (decay * smoothstepSlope(taper)) / TAPER_SPAN);
    addScaled(position, addScaled(position, position, offset, left), drift, t * left);
    addScaled(velocity, addScaled(velocity, velocity, offset, leftRate), drift, left + t * leftRate);
  }
}

/** The default convergence: a critically damped offset, so that neither position nor velocity ever jumps. */
export function spring(options: SpringOptions = {}): Convergence {
  checkOptions('spring', options, { response: A_POSITIVE_NUMBER });
  const { response } = options;
  return { name: 'spring', createBlend: (): Blend => new SpringBlend(response) };
}
