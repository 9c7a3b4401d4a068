import { uptake } from '../math/scalar.js';
import type { Vec3 } from '../math/vector.js';
import type { ArrivalFit } from './arrival-fit.js';
import { ASSUMED_INTERVAL_MS } from './cadence.js';
import { Stride } from './stride.js';

/** The first snapshots may be a backlog, so a quick cadence is believed by degrees, over this long. */
const SETTLING_MS = 600;
const SETTLING_TICKS = 8;
/** After that, a tick's length changes over this long, or a predictor would take the change for acceleration. */
const LENGTH_LIFE_MS = 2000;

/** Counts a sender's ticks, for snapshots with no time. Each is one tick after the last, unless some were lost. */
export class TickCounter {
  ticks = 0;
  /** How fast the timeline runs, in ms per ms of arrivals. It is 1, unless the cadence has lately changed. */
  rate = 1;
  /** Whether too little has been seen to know the cadence well. */
  isSettling = true;
  /** Of one tick, in ms on the timeline. */
  #length = ASSUMED_INTERVAL_MS;
  readonly #stride = new Stride();
  readonly #startedAt: number;

  constructor(startedAt: number) {
    this.#startedAt = startedAt;
  }

  /** Takes a snapshot that lies `step` from the last, and adds it to the fit. Returns the ms between the two. */
  advance(step: Vec3, arrivedAt: number, fit: ArrivalFit, declaredInterval: number | undefined): number {
    // Snapshots were lost if this one is both late and far on. One that was only held up has not gone further for it.
    const knowsCadence = this.ticks > 0 || declaredInterval;
    const inTime = knowsCadence ? Math.floor(1.25 + fit.lateness(this.ticks + 1, arrivedAt) / fit.slope) : 1;
    const ticks = Math.max(1, Math.min(this.#stride.ticksIn(step), inTime));
    this.#stride.add(step, ticks);
    this.ticks += ticks;
    fit.add(this.ticks, arrivedAt);
    const doubt = 1 - (arrivedAt - this.#startedAt) / SETTLING_MS;
    const cadence = Math.max(fit.slope, declaredInterval ? 0 : doubt * ASSUMED_INTERVAL_MS);
    this.isSettling = doubt > 0 || this.ticks < SETTLING_TICKS;
    this.#length += (cadence - this.#length) * (this.isSettling ? 1 : uptake(cadence, LENGTH_LIFE_MS));
    this.rate = this.#length / cadence;
    return ticks * this.#length;
  }
}
