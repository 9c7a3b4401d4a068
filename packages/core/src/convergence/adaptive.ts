import { demand } from '../check.js';
import { clamp } from '../math/scalar.js';
import { length, vec3 } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { ADAPTIVE_CONSTANTS } from './adaptive-constants.js';
import { DampedOffset, measureGap } from './damped-offset.js';

/**
 * A setting is a weighted sum of what is known of the entity: 1; the logarithm of the data's age; the tracker's
 * urgency; how abruptly the entity moves; and the square of that logarithm.
 */
type Weights = readonly number[];

export interface AdaptiveConstants {
  /** Logarithms of the spring's pull on a usual gap, and of its hardest pull, as multiples of the entity's own. */
  usualPull: Weights;
  peakPull: Weights;
  /** The logarithm of the least stiffness. However calm the entity, corrections must not lag far behind their data. */
  leastStiffness: Weights;
  damping: Weights;
  /** How much of the new velocity is taken at once. */
  snap: Weights;
}

const CORRECTIONS_AVERAGED = 100;
/** In radians per second. */
const STIFFEST = 60;
/** A rare large gap may be closed with the least stiffness divided by this. */
const RARE_SOFTENING = 2.5;
/** A multiple of the entity's speed. */
const OUTRUNS = 10;
const MOST_DAMPING = 0.99;
/** In seconds. */
const FRAME = 1 / 60;

const [offset, drift] = [vec3(), vec3()];
const inputs = new Float64Array(4);

const settingOf = (w: Weights): number =>
  w[0] + w[1] * inputs[0] + w[2] * inputs[1] + w[3] * inputs[2] + w[4] * inputs[3];

class AdaptiveBlend extends DampedOffset implements Blend {
  #usualGap = 0;
  #corrections = 0;
  readonly #constants: AdaptiveConstants;

  constructor(constants: AdaptiveConstants) {
    super();
    this.#constants = constants;
  }

  start(correction: Correction): void {
    const { time, age, interval, agility, peakAgility, urgency } = correction;
    const constants = this.#constants;
    measureGap(correction, offset, drift);
    const gap = length(offset);
    this.#usualGap += (gap - this.#usualGap) / Math.min(++this.#corrections, CORRECTIONS_AVERAGED);
    inputs[0] = Math.log(clamp(age + interval / 2, 50, 6000) / 400);
    inputs[1] = urgency;
    // Feet and struck balls change velocity in rare, hard bursts. Cars on a track do so all the time, and gently.
    inputs[2] = Math.log(clamp(peakAgility / agility || 0, 2, 8) / 4);
    inputs[3] = inputs[0] * inputs[0];

    const least = Math.exp(settingOf(constants.leastStiffness));
    const usualPull = Math.exp(settingOf(constants.usualPull)) * agility;
    const usual = clamp(Math.sqrt(usualPull / this.#usualGap) || 0, least, STIFFEST);
    // The first pull is about stiffness² · gap + stiffness · drift. A rare large gap is closed more slowly.
    const peak = Math.max(Math.exp(settingOf(constants.peakPull)) * peakAgility, this.#usualGap * least * least);
    const half = length(drift) / 2;
    const hardest = peak > 0 ? peak / (half + Math.sqrt(half * half + peak * gap)) : usual;
    const stiffness = clamp(hardest, least / RARE_SOFTENING, usual);
    // Taking the new velocity at once is a pull too, within one frame.
    const snap = clamp(Math.min(settingOf(constants.snap), (peak * FRAME) / (2 * half + stiffness * gap)) || 0, 0, 1);
    // A spring that is far quicker than the entity must not overshoot, or its swing back would draw it in reverse.
    const outruns = gap * stiffness > OUTRUNS * (length(correction.from.velocity) + 2 * half);
    const damping = outruns ? MOST_DAMPING : clamp(settingOf(constants.damping), 0.5, MOST_DAMPING);
    this.release(time, offset, drift, stiffness, damping, snap);
  }
}

export const adaptiveWith = (constants: AdaptiveConstants): Convergence => ({
  name: 'adaptive',
  createBlend: (): Blend => new AdaptiveBlend(constants),
});

/**
 * The default predictor's convergence. It suits each entity: quick where real motion is abrupt, and soft where it is not.
 *
 * @example
 * remotes.configure('ball', { predictor: straightLine(), convergence: adaptive() });
 */
export function adaptive(): Convergence;
export function adaptive(options?: unknown): Convergence {
  demand(options === undefined, 'the argument of adaptive', 'left out (spring takes a "response")', options);
  return adaptiveWith(ADAPTIVE_CONSTANTS);
}
