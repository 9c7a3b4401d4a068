import { Arrivals } from './arrivals.js';

/** Times that step by more than this many ms, back or ahead of their arrivals, are on a new clock. */
export const CLOCK_STEP = 1000;

/** How the times of an entity's snapshots relate to the game's clock, before the added link delays them. */
export class SenderTime {
  /** Of the newest snapshot: its time in ms or, if it has none, its arrival. */
  newest = -Infinity;
  /** Added to a time, this brings it near the game's clock. It stays as it is until the sender's clock changes. */
  origin = 0;
  /** That of the quickest recent snapshot. */
  leastTransit = Infinity;
  #isTimed: boolean | undefined;
  #arrivals = new Arrivals();

  /** Takes a snapshot's time, or NaN for none, and says where it belongs. */
  observe(stamp: number, arrivedAt: number): 'next' | 'late' | 'new clock' {
    const isTimed = !Number.isNaN(stamp);
    const time = isTimed ? stamp : arrivedAt;
    const transit = arrivedAt - time;
    const isNew =
      isTimed !== this.#isTimed || time < this.newest - CLOCK_STEP || transit < this.leastTransit - CLOCK_STEP;
    if (!isNew && time <= this.newest) return 'late';
    if (isNew) {
      this.#isTimed = isTimed;
      this.#arrivals = new Arrivals();
      this.origin = Math.abs(transit) < CLOCK_STEP ? 0 : transit;
    }
    this.newest = time;
    this.#arrivals.add(arrivedAt, transit);
    this.leastTransit = this.#arrivals.leastTransit;
    return isNew ? 'new clock' : 'next';
  }
}
