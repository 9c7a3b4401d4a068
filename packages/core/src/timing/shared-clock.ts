import { A_DURATION, checkOptions, isNumber } from '../check.js';
import { clamp } from '../math/scalar.js';
import { narrow, type OffsetBounds } from './offset-bounds.js';
import { RoundTrips } from './round-trips.js';

/** The options of `createClock`. */
export interface ClockOptions {
  /**
   * The error, in ms, above which the clock stops steering gently: it jumps if it is behind, and runs at quarter speed
   * if it is ahead. Too low, and jitter makes time lurch; too high, and a bad start lasts. Default: 200.
   */
  snapAbove?: number;
}

/** The server's time, estimated from pings. Local times are in ms, on any steady clock, such as `performance.now()`. */
export interface Clock {
  /**
   * Takes a ping that left at the local time `sentAt`, was answered at `serverTime`, and came back at the local time
   * `receivedAt`. Returns false, and never throws, if it is of no use: malformed, repeated, or at odds with the rest.
   */
  sample(sentAt: number, serverTime: number, receivedAt: number): boolean;
  /** The shared time at `localTime`. Until `synced`, it is `localTime` itself. Asking changes nothing. */
  sharedTime(localTime: number): number;
  /** True from the first good ping. */
  readonly synced: boolean;
  /** The median round trip of the last few seconds, in ms. 0 until `synced`. */
  readonly roundTrip: number;
  /** The median distance of those round trips from `roundTrip`, in ms. */
  readonly jitter: number;
}

/** Steering changes the pace of time by at most this share, which the eye does not notice. */
const STEERING_RATE = 0.05;
/** The least time, in ms, over which a small error is spread. */
const STEERING_TIME = 1000;
/** The share of its pace that a clock far ahead gives up, as it may not jump back. */
const BRAKING_RATE = 0.75;
/** A clock this many ms ahead does jump back: the server has restarted, and waiting for it could take days. */
const RESTART_GAP = 5000;
/** So many pings in a row, agreeing with each other but not with the past, show that a clock was set. */
const PINGS_TO_CONFIRM = 3;
/** A frame's timestamp can precede pings already taken, so a few earlier ramps are kept. */
const RAMPS_KEPT = 16;

/** From the local time `start`, the offset moves from `from` to `to` at `rate` ms per ms, and then stays. */
interface Ramp {
  readonly start: number;
  readonly from: number;
  readonly to: number;
  readonly rate: number;
}

function offsetOn({ start, from, to, rate }: Ramp, localTime: number): number {
  const reach = Math.max(0, localTime - start) * rate;
  return from + clamp(to - from, -reach, reach);
}

/**
 * Makes a clock that tells the server's time from ping samples. It reads no clock, and sends nothing, itself.
 *
 * @example
 * const clock = createClock();
 * clock.sample(1000, 52_040, 1080); // for each reply to a ping
 * const serverTime = clock.sharedTime(performance.now());
 */
export function createClock(options: ClockOptions = {}): Clock {
  checkOptions('createClock', options, { snapAbove: A_DURATION });
  const { snapAbove = 200 } = options;
  const roundTrips = new RoundTrips();
  const ramps: Ramp[] = [];
  let bounds: OffsetBounds | undefined;
  let dissent: { bounds: OffsetBounds; pings: number } | undefined;
  let latest = Number.NEGATIVE_INFINITY;

  function offsetAt(localTime: number): number {
    let index = ramps.length - 1;
    while (index > 0 && ramps[index].start > localTime) index--;
    return index < 0 ? 0 : offsetOn(ramps[index], localTime);
  }

  function rampTo(to: number, start: number): Ramp {
    const from = offsetAt(start);
    const error = Math.abs(to - from);
    if (ramps.length > 0 && error <= snapAbove) {
      // Braking that has begun is seen through, or its last stretch would take longer than all the rest.
      const last = ramps[ramps.length - 1];
      const isBraking = last.rate === BRAKING_RATE && from - last.to > 1 && to < from;
      return { start, from, to, rate: isBraking ? BRAKING_RATE : Math.min(STEERING_RATE, error / STEERING_TIME) };
    }
    const jumps = ramps.length === 0 || to > from || error > RESTART_GAP;
    return jumps ? { start, from: to, to, rate: 0 } : { start, from, to, rate: BRAKING_RATE };
  }

  /** The bounds to believe after this ping, or undefined while it stands against the past unconfirmed. */
  function weigh(ping: OffsetBounds): OffsetBounds | undefined {
    const agreed = bounds ? narrow(bounds, ping) : ping;
    if (agreed) return agreed;
    const seconded = dissent && narrow(dissent.bounds, ping);
    dissent = dissent && seconded ? { bounds: seconded, pings: dissent.pings + 1 } : { bounds: ping, pings: 1 };
    return dissent.pings >= PINGS_TO_CONFIRM ? dissent.bounds : undefined;
  }

  return {
    sample(sentAt: number, serverTime: number, receivedAt: number): boolean {
      const isWellFormed = isNumber(sentAt) && isNumber(serverTime) && isNumber(receivedAt) && sentAt <= receivedAt;
      if (!isWellFormed || roundTrips.has(sentAt)) return false;
      const at = Math.max(latest, receivedAt);
      const believed = weigh({ low: serverTime - receivedAt, high: serverTime - sentAt, at });
      latest = at;
      if (!believed) return false;
      bounds = believed;
      dissent = undefined;
      roundTrips.add(sentAt, receivedAt);
      const ramp = rampTo((bounds.low + bounds.high) / 2, at);
      if (ramps.at(-1)?.start === at) ramps.pop();
      if (ramps.push(ramp) > RAMPS_KEPT) ramps.shift();
      return true;
    },
    sharedTime: (localTime: number): number => localTime + offsetAt(localTime),
    get synced(): boolean {
      return bounds !== undefined;
    },
    get roundTrip(): number {
      return roundTrips.typical;
    },
    get jitter(): number {
      return roundTrips.spread;
    },
  };
}
