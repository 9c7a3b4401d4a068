import { clamp } from '../math/scalar.js';

/** Beyond these, a first snapshot's time is plainly not on the clock of arrivals. */
const OLDEST_PLAUSIBLE_MS = 20_000;
const EARLIEST_PLAUSIBLE_MS = 5000;
/** A time that leaps this far ahead of the sender's others, or falls this far behind, is astray. */
const SHARED_LEAP_MS = 2000;
const OWN_LEAP_MS = 5000;
export const FALL_MS = 10_000;
/** After this many astray times in a row that agree with each other, the sender's clock has changed. */
const STRAYS_TO_RESTART = 3;
/** The quickest delivery in the last two windows is taken to have had the stated latency. */
const WINDOW_MS = 1500;
const WINDOW_SNAPSHOTS = 3;
/** The offset is steered by this share of the time that passes, so drawn time keeps running forwards. */
const SLEW = 0.2;
const SNAP_FORWARD_MS = 250;
const SNAP_BACK_MS = 5000;

export const isPlausible = (transit: number): boolean =>
  transit < OLDEST_PLAUSIBLE_MS && transit > -EARLIEST_PLAUSIBLE_MS;

/** Maps draw times onto the clock of one entity's snapshots. `transit` is always arrival less stamp. */
export class SenderClock {
  /** Whether stamps are on a clock of the sender's own. */
  isOwn = false;
  /** The mean change in transit from one snapshot to the next, in ms. */
  jitter = 0;
  private transit = 0;
  private quickest = 0;
  private quickestBefore = 0;
  private windowStart = 0;
  private windowCount = 0;
  private offset = 0;
  private target = 0;
  private steeredFrom = 0;
  private strays = 0;
  private strayTransit = 0;

  at(drawTime: number): number {
    const room = SLEW * Math.max(0, drawTime - this.steeredFrom);
    return drawTime - this.offset - clamp(this.target - this.offset, -room, room);
  }

  restart(isOwn: boolean, transit: number, arrivedAt: number, latency: number): void {
    this.isOwn = isOwn;
    this.transit = this.quickest = this.quickestBefore = transit;
    this.windowStart = arrivedAt;
    this.windowCount = this.strays = 0;
    this.offset = this.target = isOwn ? transit - latency : 0;
  }

  /** Tells a time that fits from a stray, and strays from a clock that has changed for good. */
  judge(transit: number, behindNewest: number): 'fits' | 'ahead' | 'behind' | 'changed' {
    const earliest = this.isOwn
      ? Math.min(this.quickest, this.quickestBefore) - OWN_LEAP_MS
      : Math.min(0, this.transit) - SHARED_LEAP_MS;
    if (transit >= earliest && behindNewest < FALL_MS) {
      this.strays = 0;
      return 'fits';
    }
    this.strays = Math.abs(transit - this.strayTransit) < SHARED_LEAP_MS ? this.strays + 1 : 1;
    this.strayTransit = transit;
    // On a shared clock, an old stamp is just old.
    const mayChange = this.isOwn || transit < earliest || transit < FALL_MS || !isPlausible(transit);
    if (this.strays >= STRAYS_TO_RESTART && mayChange) return 'changed';
    return transit < earliest ? 'ahead' : 'behind';
  }

  note(transit: number, arrivedAt: number, drawTime: number, latency: number): void {
    this.jitter += (Math.min(Math.abs(transit - this.transit), 1000) - this.jitter) / 8;
    this.transit = transit;
    if (!this.isOwn) return;
    if (++this.windowCount > WINDOW_SNAPSHOTS && arrivedAt - this.windowStart > WINDOW_MS) {
      this.quickestBefore = this.quickest;
      this.quickest = transit;
      this.windowStart = arrivedAt;
      this.windowCount = 1;
    }
    this.quickest = Math.min(this.quickest, transit);
    this.offset = drawTime - this.at(drawTime);
    this.steeredFrom = drawTime;
    this.target = Math.min(this.quickest, this.quickestBefore) - latency;
    const gap = this.target - this.offset;
    if (gap < -SNAP_FORWARD_MS || gap > SNAP_BACK_MS) this.offset = this.target;
  }
}

/** A time for a snapshot that has none: its arrival, evened out where that is near the sender's rhythm. */
export function stampOnArrival(arrivedAt: number, last: number, interval: number, knowsRhythm: boolean): number {
  const lateness = arrivedAt - (last + interval);
  if (knowsRhythm && Math.abs(lateness) < interval * 0.6) return last + interval + lateness / 4;
  return Math.max(arrivedAt, last + 1);
}
