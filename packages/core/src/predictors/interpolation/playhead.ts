import { clamp, uptake } from '../../math/scalar.js';
import type { Observation } from '../../types/predictor.js';

/** The delay covers the oldest that the newest snapshot has lately become, and forgets a peak over this long. */
const PEAK_LIFE_MS = 4000;
/** The margin beyond that, in intervals. */
const CUSHION = 0.75;
/** A longer gap is a pause in sending, and no reason for a longer delay. */
const PAUSE_INTERVALS = 2.5;
/** Playback runs at most this much fast or slow, and closes a smaller gap over `STEERING_MS`. */
const MOST_STEERING = 0.25;
const STEERING_MS = 400;
/** Further behind than this, as after a long lag spike, playback skips instead of hurrying. */
const SNAP_MS = 750;
/** When a snapshot is overdue, what is left of the buffer is made to last this many times as long. */
const STRETCH = 8;

/** Chooses the moment to show. With no fixed `delay`, that is just far enough back for the next snapshot to have come. */
export class Playhead {
  /** A change takes effect by degrees, from the next snapshot. */
  delay: number | undefined;
  #needed = 0;
  #newest = -Infinity;
  #cushion = 0;
  /** From `#since`, playback runs on from `#shown` while `#gap` is steered away at `#steering` ms per ms. */
  #since = 0;
  #shown = -Infinity;
  #gap = 0;
  #steering = 0;

  /** Takes the newest snapshot. The entity was still until `restedUntil`, so playback may skip to there. */
  observe({ time, age, clockShift = 0 }: Observation, interval: number, restedUntil: number): void {
    const now = time + age;
    const isFirst = this.#newest === -Infinity;
    const before = clockShift ? Math.min(this.at(now - clockShift), this.#newest) : this.at(now);
    // The buffer is emptiest just before an arrival.
    const gap = time - this.#newest;
    const wait = age + (gap > PAUSE_INTERVALS * interval ? interval : gap);
    const elapsed = Math.max(0, now - this.#since);
    if (isFirst || clockShift) this.#needed = wait;
    // Within the burst after a lag spike, each snapshot is fresher than the last: only the freshest tells the delay.
    else if (elapsed < interval / 8 && wait < this.#needed - SNAP_MS) this.#needed = wait + SNAP_MS / 2;
    else this.#needed = Math.max(wait, this.#needed + (wait - this.#needed) * uptake(elapsed, PEAK_LIFE_MS));

    this.#cushion = CUSHION * interval;
    this.#newest = time;
    this.#since = now;
    const wanted = now - (this.delay ?? this.#needed + this.#cushion);
    const shown = Math.max(before, Math.min(wanted, restedUntil));
    this.#shown = wanted - shown > SNAP_MS ? wanted : shown;
    this.#gap = wanted - this.#shown;
    this.#steering = Math.min(MOST_STEERING, Math.abs(this.#gap) / STEERING_MS);
  }

  at(time: number): number {
    const elapsed = time - this.#since;
    const room = this.#steering * Math.max(0, elapsed);
    const free = this.#shown + elapsed + clamp(this.#gap, -room, room);
    if (this.delay !== undefined) return free;
    const reserve = Math.min(this.#cushion, this.#newest - this.#shown);
    const overdue = free - (this.#newest - reserve);
    if (!(overdue > 0 && reserve > 0)) return Math.min(free, this.#newest);
    return this.#newest - reserve * Math.max(0, 1 - overdue / (STRETCH * reserve)) ** STRETCH;
  }
}
