import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { motion } from '../math/hermite.js';
import { clamp, smoothstep, smoothstepSlope } from '../math/scalar.js';
import { addScaled, length, scale, subtract, vec3 } from '../math/vector.js';
import type { Motion } from '../predictors/predictor.js';
import type { Blend, Convergence, Correction } from './convergence.js';

export interface SpringOptions {
  /**
   * The spring's time constant in ms: nine tenths of a correction are gone after four of them. Too low, and entities
   * twitch; too high, and they slide. Default: as quick as the entity's own manoeuvres make look natural.
   */
  response?: number;
}

/**
 * The pull is held to multiples of the entity's own acceleration: its mean for a usual gap, and its peak for any gap.
 * Old data leaves wide gaps that last over many corrections; the pull is then steady, and can be stronger unseen.
 */
const effortFor = (age: number): number => 3 + 7.8 * Math.min(age / 1000, 2.7) ** 1.8;
const urgentEffortFor = (age: number): number => 10 + 2.5 * Math.min(age / 1000, 2.7);
/** Beyond three seconds the gaps are so wide that a hard pull gains little on them. */
const peakEffortFor = (age: number): number => 6.3 * Math.min(1, Math.sqrt(3000 / age));
/** Full urgency makes the softest spring, and the limit set by the peak, this much stiffer. */
const URGENT_STIFFENING = 0.2;
const CORRECTIONS_AVERAGED = 200;
/** Stiffness is in radians per second. */
const STIFFEST = 60;
/** However calm the entity, corrections must not lag far behind their data. A rare large one may take longer. */
const softestFor = (age: number): number => 1000 / Math.min(3.3 * (age + 20) ** 0.535, 500);
const rareSofteningFor = (age: number): number => 1.25 + age / 500;
/** Old data is corrected again before a spring settles, so a little less than critical damping follows it closer. */
const dampingFor = (age: number): number => 0.65 + 0.349 * Math.exp(-age / 400);

/** Between these many time constants the last of the offset is taken away, so that an entity rests exactly. */
const TAPER_FROM = 6;
const TAPER_SPAN = 3;

const target = motion();

/** The offset is e^(−decay · t) · (offset · cos(swing · t) + drift · sin(swing · t)). */
class SpringBlend implements Blend {
  private time = 0;
  private decay = 1;
  private swing = 1;
  private readonly offset = vec3();
  private readonly drift = vec3();
  private usualGap = 0;
  private corrections = 0;

  constructor(private readonly response: number | undefined) {}

  start(correction: Correction): void {
    const { time, from, to, age } = correction;
    const { offset, drift, response } = this;
    to.sample(time, target);
    this.time = time;
    subtract(offset, from.position, target.position);
    subtract(drift, from.velocity, target.velocity);
    const stiffness = response ? 1000 / response : this.naturalStiffness(correction);
    const damping = dampingFor(response ? 0 : age);
    this.decay = stiffness * damping;
    this.swing = stiffness * Math.sqrt(1 - damping ** 2);
    scale(drift, addScaled(drift, drift, offset, this.decay), 1 / this.swing);
  }

  apply(time: number, { position, velocity }: Motion): void {
    const { offset, drift, decay, swing } = this;
    const t = (time - this.time) / 1000;
    const taper = (decay * t - TAPER_FROM) / TAPER_SPAN;
    if (taper >= 1) return;
    const envelope = Math.exp(-decay * t);
    const left = envelope * (1 - smoothstep(taper));
    const leftRate = -decay * (left + (envelope * smoothstepSlope(taper)) / TAPER_SPAN);
    const cosine = Math.cos(swing * t);
    const sine = Math.sin(swing * t);
    addScaled(position, addScaled(position, position, offset, left * cosine), drift, left * sine);
    addScaled(velocity, velocity, offset, leftRate * cosine - left * swing * sine);
    addScaled(velocity, velocity, drift, leftRate * sine + left * swing * cosine);
  }

  /** As stiff as it can be while its pull still looks like the entity's own manoeuvres. */
  private naturalStiffness({ age, agility, peakAgility, urgency }: Correction): number {
    const gap = length(this.offset);
    this.usualGap += (gap - this.usualGap) / Math.min(++this.corrections, CORRECTIONS_AVERAGED);
    const boost = 1 + URGENT_STIFFENING * urgency;
    const softest = softestFor(age) * boost;
    const effort = effortFor(age) * (1 - urgency) + urgentEffortFor(age) * urgency;
    const usual = clamp(Math.sqrt((effort * agility) / this.usualGap) || 0, softest, STIFFEST);
    // The first pull is about stiffness² · gap + stiffness · drift.
    const peak = Math.max(peakEffortFor(age) * peakAgility * boost ** 2, this.usualGap * softest ** 2);
    const half = length(this.drift) / 2;
    return clamp(peak / (half + Math.sqrt(half ** 2 + peak * gap)) || usual, softest / rareSofteningFor(age), usual);
  }
}

/** The default convergence: a damped offset, so that neither position nor velocity ever jumps. */
export function spring(options: SpringOptions = {}): Convergence {
  checkOptions('spring', options, { response: A_POSITIVE_NUMBER });
  const { response } = options;
  return { name: 'spring', createBlend: (): Blend => new SpringBlend(response) };
}
