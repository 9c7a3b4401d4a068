import { type Placement, placement } from '../math/placement.js';
import { turnBetween, turnBy } from '../math/quaternion.js';
import { addScaled, copy, scale, subtract, type Vec3, vec3, zero } from '../math/vector.js';

/** The shape of a correction. */
export interface Spring {
  /** The damping ratio, up to 1. Below 1 it overshoots. */
  readonly damping: number;
  /** The speed at which a new gap starts to close, in gaps per time constant. */
  readonly initialSpeed: number;
  /** After how many time constants a tenth is left. It follows from the other two. */
  readonly timeConstants: number;
}

/** For rare corrections: it starts from rest, and never overshoots. */
export const CRITICAL_SPRING: Spring = { damping: 1, initialSpeed: 0, timeConstants: 3.89 };
/**
 * For corrections that come with every state, mostly in the same direction. It overshoots by a twentieth, and for the
 * same roughness lags less behind them.
 */
export const QUICK_SPRING: Spring = { damping: Math.SQRT1_2, initialSpeed: 0.4, timeConstants: 2.18 };

/**
 * The gap from the predicted placement to the drawn one, which a spring closes. It moves by ticks, so the frame rate
 * cannot change its pace.
 */
export class Correction {
  readonly #shift = vec3();
  readonly #turn = vec3();
  // Rates are per time constant.
  readonly #shiftRate = vec3();
  readonly #turnRate = vec3();
  readonly #timeConstant: number;
  readonly #spring: Spring;

  constructor(smoothing: number, spring: Spring) {
    this.#timeConstant = smoothing / spring.timeConstants;
    this.#spring = spring;
  }

  /** Keeps the rates, so that a run of server states does not halt the closing at each one. */
  span(predicted: Placement, drawn: Placement): void {
    subtract(this.#shift, drawn.position, predicted.position);
    turnBetween(this.#turn, predicted.rotation, drawn.rotation);
  }

  /** Sets off the part of the gap that a replay has just opened, as if that had been `elapsed` ms ago. */
  start(corrected: Placement, mistaken: Placement, elapsed: number): void {
    if (this.#timeConstant === 0) return;
    for (const [gap, rate, opened] of [
      [this.#shift, this.#shiftRate, subtract(vec3(), mistaken.position, corrected.position)],
      [this.#turn, this.#turnRate, turnBetween(vec3(), corrected.rotation, mistaken.rotation)],
    ]) {
      const openedRate = scale(vec3(), opened, -this.#spring.initialSpeed);
      subtract(gap, gap, opened);
      this.#relax(opened, openedRate, elapsed);
      addScaled(gap, gap, opened, 1);
      addScaled(rate, rate, openedRate, 1);
    }
  }

  clear(): void {
    for (const part of [this.#shift, this.#turn, this.#shiftRate, this.#turnRate]) zero(part);
  }

  /** Closes the gap for `elapsed` ms, and returns where `predicted` is then drawn. */
  advance(predicted: Placement, elapsed: number): Placement {
    if (this.#timeConstant === 0) return predicted;
    this.#relax(this.#shift, this.#shiftRate, elapsed);
    this.#relax(this.#turn, this.#turnRate, elapsed);
    const drawn = placement();
    addScaled(drawn.position, predicted.position, this.#shift, 1);
    turnBy(drawn.rotation, predicted.rotation, this.#turn, 1);
    return drawn;
  }

  /** The exact solution of x″ + 2·damping·x′ + x = 0, with time in time constants. */
  #relax(gap: Vec3, rate: Vec3, elapsed: number): void {
    const { damping } = this.#spring;
    const t = elapsed / this.#timeConstant;
    const frequency = Math.sqrt(1 - damping * damping);
    const decay = Math.exp(-damping * t);
    const cos = decay * Math.cos(frequency * t);
    const sin = decay * (frequency === 0 ? t : Math.sin(frequency * t) / frequency);
    const before = copy(vec3(), gap);
    addScaled(gap, scale(gap, gap, cos + damping * sin), rate, sin);
    addScaled(rate, scale(rate, rate, cos - damping * sin), before, -sin);
  }
}
