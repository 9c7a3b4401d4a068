// Maps draw times onto the clock of one entity's snapshots. `transit` is always arrival less stamp.
import { Frame, field, type State } from './state.js';

/** Beyond these, a first snapshot's time is plainly not on the clock of arrivals. */
const OLDEST_PLAUSIBLE_MS = 20_000;
const EARLIEST_PLAUSIBLE_MS = 5000;
/** A time that leaps this far ahead of the sender's others, or falls this far behind, is astray. */
const SHARED_LEAP_MS = 2000;
const OWN_LEAP_MS = 5000;
export const FALL_MS = 10_000;
/** After this many astray times in a row that agree with each other, the sender's clock has changed. */
const STRAYS_TO_RESTART = 3;
/**
 * A lesser leap is taken at its word, as the link may have got quicker. But if nothing follows on from it, and strays
 * come from this far behind it, it was the one that was wrong.
 */
const DOUBTFUL_LEAP_MS = 400;
/** The quickest delivery in the last two windows is taken to have had the stated latency. */
const WINDOW_MS = 1500;
const WINDOW_SNAPSHOTS = 3;
/** The offset is steered by this share of the time that passes, so drawn time keeps running forwards. */
const SLEW = 0.2;
const SNAP_FORWARD_MS = 250;
const SNAP_BACK_MS = 5000;

/** Whether stamps are on a clock of the sender's own. */
export const ON_OWN_CLOCK = field();
/** The mean change in transit from one snapshot to the next, in ms. */
export const JITTER = field();
/** That of the newest snapshot. */
export const TRANSIT = field();
const QUICKEST = field();
const QUICKEST_BEFORE = field();
const WINDOW_START = field();
const WINDOW_COUNT = field();
const STRAYS = field();
const STRAY_TRANSIT = field();
/** While the newest snapshot is a lone leap: how far behind it the last stray was. Else 0. */
const DOUBT = field();

export const isPlausible = (transit: number): boolean =>
  transit < OLDEST_PLAUSIBLE_MS && transit > -EARLIEST_PLAUSIBLE_MS;

/** Sets `Frame.SenderTime`, and `Frame.ShownTime` as it is with no delay, from `Frame.DrawTime`. */
export function readClock(state: State): void {
  const steering = state[Frame.Steering];
  const room = steering === 0 ? 0 : SLEW * Math.max(0, state[Frame.DrawTime] - state[Frame.SteeredFrom]);
  state[Frame.SenderTime] = state[Frame.ShownTime] =
    state[Frame.DrawTime] - state[Frame.Offset] - (steering > room ? room : Math.max(steering, -room));
}

export function senderTime(state: State, drawTime: number): number {
  state[Frame.DrawTime] = drawTime;
  readClock(state);
  return state[Frame.SenderTime];
}

export function restartClock(state: State, isOwn: boolean, transit: number, arrivedAt: number, latency: number): void {
  state[ON_OWN_CLOCK] = Number(isOwn);
  state[TRANSIT] = state[QUICKEST] = state[QUICKEST_BEFORE] = transit;
  state[WINDOW_START] = arrivedAt;
  state[WINDOW_COUNT] = state[STRAYS] = state[Frame.Steering] = 0;
  state[Frame.Offset] = isOwn ? transit - latency : 0;
  state[DOUBT] = isOwn || transit < -DOUBTFUL_LEAP_MS ? Infinity : 0;
}

/** Tells a time that fits (undefined) from a stray, and strays from a clock that has changed for good. */
export function judgeTime(
  state: State,
  transit: number,
  behindNewest: number,
): 'invalid' | 'late' | 'restart' | undefined {
  const earliest = state[ON_OWN_CLOCK]
    ? Math.min(state[QUICKEST], state[QUICKEST_BEFORE]) - OWN_LEAP_MS
    : Math.min(0, state[TRANSIT]) - SHARED_LEAP_MS;
  if (transit >= earliest && behindNewest < FALL_MS) {
    if (behindNewest < DOUBTFUL_LEAP_MS || behindNewest >= state[DOUBT]) state[STRAYS] = 0;
    else {
      state[DOUBT] = behindNewest;
      state[STRAYS]++;
    }
    return state[STRAYS] >= STRAYS_TO_RESTART ? 'restart' : undefined;
  }
  state[STRAYS] = Math.abs(transit - state[STRAY_TRANSIT]) < SHARED_LEAP_MS ? state[STRAYS] + 1 : 1;
  state[STRAY_TRANSIT] = transit;
  // On a shared clock, an old stamp is just old.
  const mayChange = state[ON_OWN_CLOCK] || transit < earliest || transit < FALL_MS || !isPlausible(transit);
  if (state[STRAYS] >= STRAYS_TO_RESTART && mayChange) return 'restart';
  return transit < earliest ? 'invalid' : 'late';
}

export function noteTransit(state: State, transit: number, arrivedAt: number, drawTime: number, latency: number): void {
  // On a shared clock, only a time yet to come can be wrong.
  const leap = (state[ON_OWN_CLOCK] ? state[TRANSIT] - 4 * state[JITTER] : Math.min(0, state[TRANSIT])) - transit;
  state[DOUBT] = leap > DOUBTFUL_LEAP_MS ? Infinity : 0;
  state[JITTER] += (Math.min(Math.abs(transit - state[TRANSIT]), 1000) - state[JITTER]) / 8;
  state[TRANSIT] = transit;
  if (!state[ON_OWN_CLOCK]) return;
  if (++state[WINDOW_COUNT] > WINDOW_SNAPSHOTS && arrivedAt - state[WINDOW_START] > WINDOW_MS) {
    state[QUICKEST_BEFORE] = state[QUICKEST];
    state[QUICKEST] = transit;
    state[WINDOW_START] = arrivedAt;
    state[WINDOW_COUNT] = 1;
  }
  state[QUICKEST] = Math.min(state[QUICKEST], transit);
  const offset = drawTime - senderTime(state, drawTime);
  const gap = Math.min(state[QUICKEST], state[QUICKEST_BEFORE]) - latency - offset;
  const snaps = gap < -SNAP_FORWARD_MS || gap > SNAP_BACK_MS;
  state[Frame.Offset] = snaps ? offset + gap : offset;
  state[Frame.Steering] = snaps ? 0 : gap;
  state[Frame.SteeredFrom] = drawTime;
}

/** A time for a snapshot that has none: its arrival, evened out where that is near the sender's rhythm. */
export function stampOnArrival(arrivedAt: number, last: number, interval: number, knowsRhythm: boolean): number {
  const lateness = arrivedAt - (last + interval);
  if (knowsRhythm && Math.abs(lateness) < interval * 0.6) return last + interval + lateness / 4;
  return Math.max(arrivedAt, last + 1);
}
