import type { Course, Motion, Vec3 } from '@ghostline/core';
import type { Network } from '../network/infer.js';
import { applyCorrection, type Correction, correctionOf } from './correction.js';
import { featuresOf } from './features.js';
import type { Forecaster } from './forecaster.js';

/** The shares of a correction that may be applied. A tie goes to the first. */
const GAINS = [1, 0.75, 0.5, 0.25, 0];
/** In seconds: from one trial to the next, and the length of each. */
const [TRIAL_SPACING, TRIAL_LENGTH] = [0.5, 1];
/** What is left of the earlier trials' errors after each new one. */
const DECAY = 0.98;

/** A forecast made while the player was connected, which waits for the real state of its tick. */
interface Trial {
  tick: number;
  /** Where each gain put the player. */
  positions: Vec3[];
  /** The running errors that it will add to. */
  errors: number[];
}

/**
 * Corrects one player's forecasts. A network can mislead on a player unlike those that it was trained on, so its
 * corrections are tried out while the player is connected, and are applied at the gain that has lately done best.
 */
export class Corrector {
  /** Each gain's running error, by the forecast's basis: what helps on a first lap may not on a known route. */
  readonly #errors = new Map<string | undefined, number[]>();
  /** Oldest first. */
  readonly #trials: Trial[] = [];
  #nextTrial = Number.NEGATIVE_INFINITY;
  /** For the latest state, once it is needed. */
  #correction: Correction | undefined;

  constructor(
    private readonly forecaster: Forecaster,
    private readonly network: Network,
    private readonly course: Course,
    private readonly tickRate: number,
  ) {}

  /** Call it after the forecaster has observed the state of `tick`. */
  update(tick: number): void {
    this.#correction = undefined;
    for (; this.#trials[0]?.tick <= tick; this.#trials.shift()) {
      if (this.#trials[0].tick === tick) settle(this.#trials[0], this.forecaster.latest.position);
    }
    if (tick < this.#nextTrial) return;
    this.#nextTrial = tick + TRIAL_SPACING * this.tickRate;
    const ticks = Math.ceil(TRIAL_LENGTH * this.tickRate);
    const positions = GAINS.map((gain) => this.#withGain(gain, ticks / this.tickRate).position);
    this.#trials.push({ tick: tick + ticks, positions, errors: this.#errorsNow() });
  }

  /** The corrected forecast for `seconds` after the latest state. */
  after(seconds: number): Motion {
    const errors = this.#errorsNow();
    return this.#withGain(GAINS[errors.indexOf(Math.min(...errors))], seconds);
  }

  #withGain(gain: number, seconds: number): Motion {
    this.#correction ??= correctionOf(this.network, featuresOf(this.forecaster, this.course));
    const motion = this.forecaster.after(seconds);
    applyCorrection(motion, this.#correction, seconds, gain);
    return motion;
  }

  #errorsNow(): number[] {
    const { basis } = this.forecaster;
    const errors = this.#errors.get(basis) ?? GAINS.map(() => 0);
    this.#errors.set(basis, errors);
    return errors;
  }
}

function settle({ positions, errors }: Trial, real: Vec3): void {
  for (const [i, { x, z }] of positions.entries()) errors[i] = DECAY * errors[i] + Math.hypot(x - real.x, z - real.z);
}
