import { demand } from '../check.js';
import { clamp } from '../math/scalar.js';
import { length, vec3 } from '../math/vector.js';
import type { Blend, Convergence, Correction } from '../types/convergence.js';
import { ADAPTIVE_CONSTANTS } from './adaptive-constants.js';
import { DampedOffset, measureGap } from './damped-offset.js';

/** A setting is a weighted sum of the first few `inputs`. */
type Weights = readonly number[];

export interface AdaptiveConstants {
  /** The logarithm of the spring's stiffness, in radians per second. */
  stiffness: Weights;
  /** The logarithm of its hardest pull, as a multiple of the entity's peak acceleration. */
  peakPull: Weights;
  /** The logarithm of the most by which the stiffness is divided to keep to that pull. */
  softening: Weights;
  damping: Weights;
  /** How much of the new velocity is taken at once. */
  snap: Weights;
}

const CORRECTIONS_AVERAGED = 100;
/** In radians per second. */
const STIFFEST = 60;
/** In seconds. */
const FRAME = 1 / 60;

const [offset, drift] = [vec3(), vec3()];
const inputs = new Float64Array(9);

/** The logarithm of a ratio that is held within `range` times 1, either way. */
const boundedLog = (ratio: number, range: number): number => Math.log(clamp(ratio || 0, 1 / range, range));

function writeInputs(
  { age, interval, agility, peakAgility, urgency }: Correction,
  gap: number,
  usualGap: number,
): void {
  const lead = clamp(age + interval / 2, 50, 6000) / 1000;
  const logLead = Math.log(lead / 0.4);
  // How large its corrections usually are, beside its own manoeuvres.
  const difficulty = boundedLog((20 * usualGap) / (agility * lead), 8);
  inputs[0] = 1;
  inputs[1] = logLead;
  inputs[2] = urgency;
  // Feet and struck balls change velocity in rare, hard bursts. Cars on a track do so all the time, and gently.
  inputs[3] = boundedLog(peakAgility / agility / 4, 2);
  inputs[4] = (logLead * logLead) / 2;
  inputs[5] = difficulty;
  inputs[6] = boundedLog(gap / usualGap, 4);
  inputs[7] = logLead * urgency;
  inputs[8] = logLead * difficulty;
}

function weigh(weights: Weights): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i] * inputs[i];
  return sum;
}

class AdaptiveBlend extends DampedOffset implements Blend {
  #usualGap = 0;
  #corrections = 0;
  readonly #constants: AdaptiveConstants;

  constructor(constants: AdaptiveConstants) {
    super();
    this.#constants = constants;
  }

  start(correction: Correction): void {
    const constants = this.#constants;
    measureGap(correction, offset, drift);
    const gap = length(offset);
    this.#usualGap += (gap - this.#usualGap) / Math.min(++this.#corrections, CORRECTIONS_AVERAGED);
    writeInputs(correction, gap, this.#usualGap);

    const usual = Math.min(Math.exp(weigh(constants.stiffness)), STIFFEST);
    // The first pull is about stiffness² · gap + stiffness · drift. A rare large gap is closed more slowly.
    const peak = Math.exp(weigh(constants.peakPull)) * correction.peakAgility;
    const half = length(drift) / 2;
    const hardest = peak / (half + Math.sqrt(half * half + peak * gap)) || usual;
    const stiffness = clamp(hardest, usual / Math.exp(Math.max(0, weigh(constants.softening))), usual);
    // Taking the new velocity at once is a pull too, within one frame.
    const snap = clamp(Math.min(weigh(constants.snap), (peak * FRAME) / (2 * half + stiffness * gap)) || 0, 0, 1);
    this.release(correction.time, offset, drift, stiffness, clamp(weigh(constants.damping), 0.5, 0.99), snap);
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
