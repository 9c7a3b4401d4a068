import { clamp, uptake } from '../../math/scalar.js';

/** The delay covers the oldest that the newest snapshot has lately become, and forgets a peak over this long. */
const PEAK_LIFE_MS = 4000;
/** The margin beyond that, in intervals. */
const CUSHION = 0.75;
/** Playback runs at most this much fast or slow, and closes a smaller gap over `STEERING_MS`. */
const MOST_STEERING = 0.25;
const STEERING_MS = 400;
/** Further behind than this, as after a long stall, playback skips instead of hurrying. */
const SNAP_MS = 750;
/** When a snapshot is overdue, what is left of the buffer is made to last this many times as long. */
const STRETCH = 8;

/** Chooses the moment to show: far enough back that the next snapshot is nearly always there already. */
export class Playhead {
  private needed = 0;
  private newest = 0;
  private cushion = 0;
  /** From `since`, playback runs on from `shown` while `gap` is steered away at `steering` ms per ms. */
  private since = 0;
  private shown = 0;
  private gap = 0;
  private steering = 0;

  /** Takes the newest snapshot's stamp, and the draw time at which it takes effect. */
  observe(time: number, now: number, interval: number, restarts: boolean): void {
    // The buffer is emptiest just before an arrival. A pause in sending is no reason for a longer delay.
    const wait = now - time + (restarts ? interval : Math.min(time - this.newest, 2 * interval));
    const shown = this.at(now);
    const faded = this.needed + (wait - this.needed) * uptake(Math.max(0, now - this.since), PEAK_LIFE_MS);
    // Within a burst after a stall, each snapshot is fresher than the last: only the freshest tells the delay.
    const isBurst = now - this.since < interval / 8 && wait < this.needed - SNAP_MS;
    this.needed = restarts || isBurst ? wait + (restarts ? 0 : SNAP_MS / 2) : Math.max(wait, faded);
    this.cushion = CUSHION * interval;
    this.newest = time;
    this.since = now;
    const wanted = now - this.needed - this.cushion;
    this.shown = restarts || wanted - shown > SNAP_MS ? wanted : shown;
    this.gap = wanted - this.shown;
    this.steering = Math.min(MOST_STEERING, Math.abs(this.gap) / STEERING_MS);
  }

  at(time: number): number {
    const elapsed = time - this.since;
    const room = this.steering * Math.max(0, elapsed);
    const free = this.shown + elapsed + clamp(this.gap, -room, room);
    const reserve = Math.min(this.cushion, this.newest - this.shown);
    const overdue = free - (this.newest - reserve);
    if (overdue <= 0 || reserve <= 0) return Math.min(free, this.newest);
    return this.newest - reserve * Math.max(0, 1 - overdue / (STRETCH * reserve)) ** STRETCH;
  }
}
