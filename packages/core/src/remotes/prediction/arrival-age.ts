import { uptake } from '../../math/scalar.js';

/** The least age is taken over the last two windows of this many ms or intervals, which outlast a lag spike. */
const WINDOW_MS = 750;
const WINDOW_INTERVALS = 4;
const JITTER_LIFE_MS = 2000;
/** An age counts for at most this many times the jitter, plus a share of the interval so that jitter can grow from 0. */
const OUTLIER_JITTERS = 3;
const OUTLIER_INTERVALS = 0.2;

/** The age at which an entity's snapshots usually arrive: the least of late, plus the mean jitter above that. */
export class ArrivalAge {
  #least = Infinity;
  #leastBefore = Infinity;
  #windowMs = 0;
  #jitter = 0;

  get usual(): number {
    return Math.min(this.#least, this.#leastBefore) + this.#jitter;
  }

  /** Takes the age of a snapshot that came `elapsed` ms after the last. */
  observe(age: number, elapsed: number, interval: number): void {
    // A lag spike, and the burst that ends it, weigh as much as one snapshot.
    const weight = Math.min(elapsed, 2 * interval);
    this.#windowMs += weight;
    if (this.#windowMs > Math.max(WINDOW_MS, WINDOW_INTERVALS * interval)) {
      this.#leastBefore = this.#least;
      this.#least = age;
      this.#windowMs = 0;
    }
    this.#least = Math.min(this.#least, age);
    const most = (OUTLIER_JITTERS - 1) * this.#jitter + OUTLIER_INTERVALS * interval;
    this.#jitter += Math.min(age - this.usual, most) * uptake(weight, JITTER_LIFE_MS);
  }
}
