import { TICK } from './body.js';

/** Seeded draws of the kinds that the simulations need. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2c1b3c6d) ^ 0x5bd1e995;
  }

  /** From 0 up to 1. */
  readonly next = (): number => {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Even on a logarithmic scale. */
  spread(low: number, high: number): number {
    return low * (high / low) ** this.next();
  }

  /** Bell-shaped, with a mean of 0 and a deviation of 1. */
  normal(): number {
    return 2 * (this.next() + this.next() + this.next() - 1.5);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Whether something that happens so many times a second does so in this tick. */
  happens(perSecond: number): boolean {
    return this.next() < perSecond * TICK;
  }

  sign(): number {
    return this.chance(0.5) ? 1 : -1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.next() * items.length)];
  }

  /** `value` for that share of the games, and 0 for the rest. */
  sometimes(probability: number, low: number, high: number): number {
    return this.chance(probability) ? this.spread(low, high) : 0;
  }

  /** A smooth signal of about unit size that forgets itself over `seconds`. Call it once a tick. */
  wander(seconds: number): () => number {
    let rough = this.normal();
    let smooth = rough;
    const share = Math.min(1, TICK / seconds);
    return () => {
      rough += Math.sqrt(2 * share) * this.normal() - rough * share;
      smooth += (1.2 * rough - smooth) * Math.min(1, 2.5 * share);
      return smooth;
    };
  }
}
