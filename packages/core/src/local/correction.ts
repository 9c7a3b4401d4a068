import { type Placement, placement } from '../math/placement.js';
import { turnBetween, turnBy } from '../math/quaternion.js';
import { addScaled, scale, subtract, type Vec3, vec3, zero } from '../math/vector.js';

/** A critically damped spring released from rest has a tenth left after this many time constants. */
const TIME_CONSTANTS = 3.89;

/**
 * The gap from the predicted placement to the drawn one, which a critically damped spring closes. It moves by ticks,
 * never by frames, so the frame rate cannot change it.
 */
export class Correction {
  readonly #shift = vec3();
  readonly #turn = vec3();
  // Rates are per time constant.
  readonly #shiftRate = vec3();
  readonly #turnRate = vec3();
  readonly #timeConstant: number;

  constructor(smoothing: number) {
    this.#timeConstant = smoothing / TIME_CONSTANTS;
  }

  /** Keeps the rates, so that a run of answers does not halt the closing at each one. */
  span(predicted: Placement, drawn: Placement): void {
    subtract(this.#shift, drawn.position, predicted.position);
    turnBetween(this.#turn, predicted.rotation, drawn.rotation);
  }

  clear(): void {
    for (const part of [this.#shift, this.#turn, this.#shiftRate, this.#turnRate]) zero(part);
  }

  /** Closes the gap for `elapsed` ms, and returns where `predicted` is then drawn. */
  advance(predicted: Placement, elapsed: number): Placement {
    if (this.#timeConstant === 0) return predicted;
    relax(this.#shift, this.#shiftRate, elapsed / this.#timeConstant);
    relax(this.#turn, this.#turnRate, elapsed / this.#timeConstant);
    const drawn = placement();
    addScaled(drawn.position, predicted.position, this.#shift, 1);
    turnBy(drawn.rotation, predicted.rotation, this.#turn, 1);
    return drawn;
  }
}

/** The exact solution, (x + (x + v)·t)·e^−t, with `t` in time constants. */
function relax(gap: Vec3, rate: Vec3, t: number): void {
  const pull = addScaled(vec3(), gap, rate, 1);
  scale(gap, addScaled(gap, gap, pull, t), Math.exp(-t));
  scale(rate, addScaled(rate, rate, pull, -t), Math.exp(-t));
}
