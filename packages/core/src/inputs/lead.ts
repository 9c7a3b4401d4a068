import { clamp } from '../math/scalar.js';

/** Pings kept: 6 s of them, at four a second. */
const KEPT = 24;
/** The quickest of this many is the uplink's delay. A lag spike's pings come in a burst whose last is quick, so it passes. */
const RECENT = 8;
/** The margin grows by this many times the usual change from one ping's delay to the next, up to the cap in ms. */
const JITTER_FACTOR = 3;
const MOST_JITTER_MARGIN = 500;
/** The most that the game runs fast or slow to reach a new lead. */
const STEEPEST = 0.2;
/** If a slow first pong has put it more than this many ms too far ahead, the game gives up this share of its pace. */
const FAR_AHEAD = 750;
const BRAKING = 0.75;
/** The time constant, in ms, with which a small error is closed. */
const SETTLING = 1000;
/** Further behind than this many ms, it jumps: the device has been asleep. */
const LONGEST_CHASE = 4000;

/** Keeps the game far enough ahead of the server that inputs arrive just before their tick. */
export class Lead {
  /** The server's time on a ping's arrival, less the local time of its leaving. No clock error enters into that. */
  readonly #uplinks: number[] = [];
  #target = 0;
  #current: { offset: number; at: number } | undefined;

  constructor(private readonly leastMargin: number) {}

  sample(sentAt: number, serverTime: number): void {
    if (this.#uplinks.push(serverTime - sentAt) > KEPT) this.#uplinks.shift();
    const changes = this.#uplinks.slice(1).map((uplink, i) => Math.abs(uplink - this.#uplinks[i]));
    const usualChange = changes.sort((a, b) => a - b)[(changes.length - 1) >> 1] ?? 0;
    const margin = this.leastMargin + Math.min(JITTER_FACTOR * usualChange, MOST_JITTER_MARGIN);
    this.#target = Math.min(...this.#uplinks.slice(-RECENT)) + margin;
  }

  /** The instant to play at a local time, on the shared clock. It goes back only if `now` does. Needs a sample first. */
  advance(now: number): number {
    const { offset, at } = this.#current ?? { offset: this.#target, at: now };
    const error = this.#target - offset;
    const startedTooFar = error < -FAR_AHEAD && this.#uplinks.length < KEPT;
    const elapsed = now - at;
    const change = clamp(
      -error * Math.expm1(-elapsed / SETTLING),
      -(startedTooFar ? BRAKING : STEEPEST) * elapsed,
      STEEPEST * elapsed,
    );
    this.#current = { offset: error > LONGEST_CHASE ? this.#target : offset + change, at: now };
    return now + this.#current.offset;
  }
}
