import { type Vec3, zero } from '../math/vector.js';
import type { EntityOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';
import type { Receipt } from '../types/remotes.js';
import { ArrivalFit } from './arrival-fit.js';
import { ASSUMED_INTERVAL_MS, Cadence } from './cadence.js';
import { ClockChange } from './clock-change.js';
import { Instant } from './instant.js';
import { Pause } from './pause.js';
import { SenderClock } from './sender-clock.js';
import { TickCounter } from './tick-counter.js';

/** Beyond these, a snapshot's time is plainly not on the clock of arrivals. */
const OLDEST_SHARED_MS = 20_000;
const EARLIEST_SHARED_MS = 5000;
/** A time this far ahead is refused. On a clock of the sender's own, the times before it may only have been late. */
const SHARED_JUMP_MS = 2000;
const OWN_JUMP_MS = 5000;
/** A clock that is further off than this is set at once, not steered. */
const SNAP_MS = 250;
/** Times that resume this late, with no backlog behind them, stood still meanwhile. */
const PAUSE_MS = 1000;
/** To show that there is no backlog, they must keep the cadence for this many times the link's tolerance. */
const RESUMED_TOLERANCES = 7;

const isShared = (transit: number): boolean => transit < OLDEST_SHARED_MS && transit > -EARLIEST_SHARED_MS;

const now = new Instant();

/**
 * The timing of one entity's sender. Snapshots are placed on the entity's timeline, which is the sender's clock until
 * that changes, and then runs on with no break. A transit is an arrival less the time in its snapshot.
 */
export class SenderTiming {
  readonly clock = new SenderClock();
  readonly cadence = new Cadence();
  options: Pick<EntityOptions, 'interval' | 'heartbeat' | 'sendsOnChange'> = {};
  /** The timeline less the sender's clock. */
  epoch = 0;
  /** Of the newest snapshot, in ms: its arrival, its transit, and how much of that the link added. */
  arrivedAt = Number.NaN;
  transit = 0;
  lateness = 0;
  /** The mean change in transit from one snapshot to the next. */
  jitter = 0;
  /** Absent on a shared clock, which needs none. */
  #fit: ArrivalFit | undefined;
  /** Present while snapshots have no time. */
  #counter: TickCounter | undefined;
  #change = new ClockChange();
  readonly #pause = new Pause();
  /** Whether the snapshot that `screen` has accepted starts a new clock. */
  #restarts = true;
  /** Whether the last snapshot was taken for the end of a pause. */
  #hadResumed = false;

  /** Whether snapshots have times on the clock of arrivals, times on a clock of the sender's own, or none. */
  get mode(): 'shared' | 'own' | 'untimed' {
    return this.#counter ? 'untimed' : this.#fit ? 'own' : 'shared';
  }

  /** How many ticks an untimed sender has been counted through. */
  get ticks(): number {
    return this.#counter?.ticks ?? 0;
  }

  /** The usual time between snapshots, in ms. */
  get interval(): number {
    return this.options.interval ?? this.cadence.interval;
  }

  timeAt(drawTime: number): number {
    now.drawTime = drawTime;
    this.clock.read(now);
    return now.senderTime;
  }

  /** Puts a time in ms from the clock of the snapshots, or of arrivals if they have none, on the timeline. */
  toTimeline(stamp: number): number {
    return this.#counter ? this.timeAt(stamp) : stamp + this.epoch;
  }

  /** Whether a snapshot of that time, or NaN for none, is the newest. If so, `place` must follow. */
  screen(stamp: number, arrivedAt: number, hasLatency: boolean): Receipt {
    const { cadence } = this;
    const fit = this.#fit;
    const time = stamp + this.epoch;
    const transit = arrivedAt - stamp;
    const waited = arrivedAt - this.arrivedAt;
    const isUntimed = Number.isNaN(stamp);
    const hasSynced = fit && !hasLatency && isShared(2 * transit);
    this.#restarts = !(waited > -PAUSE_MS) || isUntimed !== (this.mode === 'untimed') || Boolean(hasSynced);
    const mayBePaused = this.mode === 'own' && !this.options.heartbeat;
    this.#pause.observe(mayBePaused && time === cadence.newest, waited, this.interval);
    if (this.#restarts || isUntimed || this.#pause.isOn) return 'accepted';

    const jumps = fit
      ? fit.lateness(time, arrivedAt) < -OWN_JUMP_MS
      : transit < Math.min(0, this.transit) - SHARED_JUMP_MS;
    const isOld = time <= cadence.newest;
    const offBy = transit - this.transit;
    // A shared clock that is set back by less catches up by itself, so heavy reordering need not be taken for that.
    const isMisfit = jumps || (isOld && offBy > (fit ? this.interval + 8 * this.jitter : SHARED_JUMP_MS));
    this.#restarts = this.#change.observe(time, arrivedAt, offBy, isMisfit);
    if (this.#restarts || !(jumps || isOld)) return 'accepted';
    return jumps ? 'invalid' : cadence.has(time) ? 'duplicate' : 'late';
  }

  /** Puts the newest snapshot, which lies `step` from the last, on the timeline. It takes effect at `drawTime`. */
  place(observation: Observation, step: Vec3, arrivedAt: number, drawTime: number, latency: number | undefined): void {
    const { cadence } = this;
    const stamp = observation.time;
    const before = this.timeAt(drawTime);
    const restarts = this.#restarts || this.#pause.isOn;
    if (this.#pause.isOn) zero(observation.velocity);
    if (restarts) observation.time = this.#restart(stamp, arrivedAt, latency !== undefined);
    else if (this.#counter && this.#fit) {
      observation.time = cadence.newest + this.#counter.advance(step, arrivedAt, this.#fit, this.options.interval);
    } else {
      observation.time += this.epoch;
      this.#fit?.add(observation.time, arrivedAt);
    }
    const { time } = observation;
    const transit = arrivedAt - (this.#counter ? time : stamp);
    if (!restarts) this.jitter += (Math.min(Math.abs(transit - this.transit), 1000) - this.jitter) / 8;
    this.transit = transit;
    this.arrivedAt = arrivedAt;
    cadence.add(time);
    const isSet = this.#fit ? this.#steer(this.#fit, before, drawTime, latency ?? 0, restarts) : restarts;
    const after = this.timeAt(drawTime);
    observation.age = after - time;
    observation.clockShift = isSet ? after - before : 0;
  }

  /** Begins a new clock, and returns the time on the timeline of its first snapshot. */
  #restart(stamp: number, arrivedAt: number, hasLatency: boolean): number {
    const { interval } = this.options;
    const { newest } = this.cadence;
    const isUntimed = Number.isNaN(stamp);
    const first = isUntimed ? arrivedAt : stamp;
    const gap = Math.max(this.interval, arrivedAt - this.arrivedAt);
    this.epoch = newest > -Infinity ? Math.ceil(newest + gap - first) : 0;
    const time = first + this.epoch;
    this.lateness = 0;
    this.#change = new ClockChange();
    this.#counter = isUntimed ? new TickCounter(arrivedAt) : undefined;
    if (isUntimed) this.#fit = new ArrivalFit(interval ?? ASSUMED_INTERVAL_MS, interval !== undefined);
    else this.#fit = hasLatency || !isShared(arrivedAt - stamp) ? new ArrivalFit(1, true) : undefined;
    this.#fit?.add(isUntimed ? 0 : time, arrivedAt);
    this.clock.set(0, this.epoch, 1, 0);
    return time;
  }

  /** Takes the quickest snapshots to have had the stated latency. Returns whether the clock was set at once. */
  #steer(fit: ArrivalFit, reading: number, drawTime: number, latency: number, restarts: boolean): boolean {
    const { arrivedAt } = this;
    const counter = this.#counter;
    const { newest } = this.cadence;
    const lateness = fit.lateness(counter?.ticks ?? newest, arrivedAt);
    // After a lag spike the backlog follows at once. If the next snapshot keeps the cadence instead, it was a pause.
    const mayPause = counter && (this.options.sendsOnChange || this.options.heartbeat);
    const hasResumed =
      fit.lateFor >= (mayPause ? 0 : RESUMED_TOLERANCES * fit.tolerance) && lateness > (counter ? 0 : PAUSE_MS);
    this.lateness = hasResumed ? 0 : lateness;
    const rate = counter?.rate ?? 1 / fit.slope;
    const error = newest + rate * (drawTime - arrivedAt + this.lateness + latency) - reading;
    const hasChanged = hasResumed || this.#hadResumed || fit.isNew || counter?.isSettling;
    const snaps = restarts || Math.abs(error / rate) > (hasChanged ? fit.tolerance : SNAP_MS);
    this.#hadResumed = hasResumed;
    this.clock.set(drawTime, snaps ? reading + error : reading, rate, snaps ? 0 : error);
    return snaps;
  }
}
