import { clamp } from '../math/scalar.js';
import type { ArrivalFit } from './arrival-fit.js';
import { ASSUMED_INTERVAL_MS } from './cadence.js';

/** The first snapshots may be a backlog, so a quick cadence is believed by degrees, over this long. */
const SETTLING_MS = 600;
/** The share of its length that a step is remembered with, one snapshot later. */
const STEP_MEMORY = 0.8;

/** Counts a sender's ticks, for snapshots with no time. Each is one tick after the last, unless some were lost. */
export class TickCounter {
  ticks = 0;
  #usualStep = 0;
  readonly #startedAt: number;

  constructor(startedAt: number) {
    this.#startedAt = startedAt;
  }

  /** Takes a snapshot that lies `step` from the last, and adds it to the fit. Returns the ms between the two. */
  advance(step: number, arrivedAt: number, fit: ArrivalFit, declaredInterval: number | undefined): number {
    // A snapshot that was only held up has not gone further for it.
    const inTime = Math.floor(1.25 + fit.lateness(this.ticks + 1, arrivedAt) / fit.slope);
    const ticks = clamp(Math.round(step / this.#usualStep) || 1, 1, inTime);
    this.#usualStep = Math.max(step / ticks, STEP_MEMORY * this.#usualStep);
    this.ticks += ticks;
    fit.add(this.ticks, arrivedAt);
    const doubt = declaredInterval ? 0 : Math.max(0, 1 - (arrivedAt - this.#startedAt) / SETTLING_MS);
    return ticks * Math.max(fit.slope, doubt * ASSUMED_INTERVAL_MS);
  }
}
