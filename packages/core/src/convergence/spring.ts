import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { clamp, power } from '../math/scalar.js';
import { length, vec3 } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { DampedOffset, measureGap } from './damped-offset.js';

/** The options of `spring`. */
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
const effortFor = (age: number): number => 3 + 7.8 * power(Math.min(age / 1000, 2.7), 1.8);
const urgentEffortFor = (age: number): number => 10 + 2.5 * Math.min(age / 1000, 2.7);
/** Beyond three seconds the gaps are so wide that a hard pull gains little on them. */
const peakEffortFor = (age: number): number => 6.3 * Math.min(1, Math.sqrt(3000 / age));
/** Full urgency makes the softest spring, and the limit set by the peak, this much stiffer. */
const URGENT_STIFFENING = 0.2;
const CORRECTIONS_AVERAGED = 200;
/** Stiffness is in radians per second. */
const STIFFEST = 60;
/** However calm the entity, corrections must not lag far behind their data. A rare large one may take longer. */
const softestFor = (age: number): number => 1000 / Math.min(3.3 * power(age + 20, 0.535), 500);
const rareSofteningFor = (age: number): number => 1.25 + age / 500;
/** Old data is corrected again before a spring settles, so a little less than critical damping follows it closer. */
const dampingFor = (age: number): number => 0.65 + 0.349 * Math.exp(-age / 400);

const [offset, drift] = [vec3(), vec3()];

class SpringBlend extends DampedOffset implements Blend {
  #usualGap = 0;
  #corrections = 0;
  readonly #response: number | undefined;

  constructor(response: number | undefined) {
    super();
    this.#response = response;
  }

  start(correction: Correction): void {
    const response = this.#response;
    measureGap(correction, offset, drift);
    this.#usualGap += (length(offset) - this.#usualGap) / Math.min(++this.#corrections, CORRECTIONS_AVERAGED);
    const stiffness = response ? 1000 / response : naturalStiffness(this.#usualGap, correction);
    this.release(correction.time, offset, drift, stiffness, dampingFor(response ? 0 : correction.age), 0);
  }
}

/** As stiff as it can be while its pull still looks like the entity's own manoeuvres. */
function naturalStiffness(usualGap: number, { age, agility, peakAgility, urgency }: Correction): number {
  const gap = length(offset);
  const boost = 1 + URGENT_STIFFENING * urgency;
  const softest = softestFor(age) * boost;
  const effort = effortFor(age) * (1 - urgency) + urgentEffortFor(age) * urgency;
  const usual = clamp(Math.sqrt((effort * agility) / usualGap) || 0, softest, STIFFEST);
  // The first pull is about stiffness² · gap + stiffness · drift.
  const peak = Math.max(peakEffortFor(age) * peakAgility * boost ** 2, usualGap * softest ** 2);
  const half = length(drift) / 2;
  return clamp(peak / (half + Math.sqrt(half ** 2 + peak * gap)) || usual, softest / rareSofteningFor(age), usual);
}

/**
 * A damped offset, so that neither position nor velocity ever jumps.
 *
 * @example
 * const remotes = createRemotes({ convergence: spring({ response: 60 }) });
 */
export function spring(options: SpringOptions = {}): Convergence {
  checkOptions('spring', options, { response: A_POSITIVE_NUMBER });
  const { response } = options;
  return { name: 'spring', createBlend: (): Blend => new SpringBlend(response) };
}
