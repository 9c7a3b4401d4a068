import type { Motion } from '../../math/motion.js';
import { type Quat, turnBetween, turnBy } from '../../math/quaternion.js';
import { smoothstep, smoothstepSlope } from '../../math/scalar.js';
import { addScaled, copy, scale, subtract, type Vec3, vec3, zero } from '../../math/vector.js';
import type { Instant, SenderTiming } from '../../timing/index.js';
import type { EntityOptions } from '../../types/options.js';
import type { Observation, Tracker } from '../../types/predictor.js';
import { horizonOf } from '../horizon.js';

/** No snapshot is run further forward than this, unless the horizon asks for more. */
const LONGEST_PREDICTION_MS = 30_000;
const EASE_MS = 600;
const SETTLE_MS = 300;
/** With `sendsOnChange`, one lost snapshot is not a stop, but two are. */
export const QUIET_INTERVALS = 2.3;
/**
 * Where a delay covers the latency, only this many intervals are predicted for an entity that may have stopped. With
 * the short halt that follows, it overshoots by under two.
 */
const GAP_INTERVALS = 1.7;

const gap = vec3();

/**
 * What becomes of an entity when its snapshots stop. Past the horizon it eases to a halt along its path, and is stale.
 * If silence means "stopped", it settles back where it was last reported. All times are on its timeline.
 */
export class Timeout {
  #heardAt = 0;
  #staleAt = 0;
  #easeAt = 0;
  #easeMs = EASE_MS;
  #settleAt = Infinity;
  #settleMs = SETTLE_MS;

  /** Plans for the case that this snapshot is the last. */
  expect(
    { time, age }: Observation,
    options: EntityOptions,
    tracker: Tracker,
    timing: Pick<SenderTiming, 'interval' | 'jitter' | 'lateness'>,
    isDelayed: boolean,
  ): void {
    const { interval, jitter, lateness } = timing;
    const horizon = horizonOf(options, interval, tracker.horizon);
    const heardAt = time + Math.max(0, age);
    // A tracker that draws the past comes to rest on the last snapshot by itself, and is live until it has.
    const delay = heardAt - (tracker.shownTime?.(heardAt) ?? heardAt);
    this.#heardAt = heardAt;
    this.#staleAt = Math.max(heardAt + horizon, time + delay);
    this.#easeAt = this.#settleAt = Infinity;
    if (tracker.shownTime) return;

    // A delay gives warning of a stop: the silence has begun before its snapshot is shown.
    const quietMs = Math.max(0, (isDelayed ? age : heardAt - time) + QUIET_INTERVALS * interval + 3 * jitter);
    if (options.sendsOnChange) this.#settleAt = time + quietMs;
    this.#settleMs = SETTLE_MS + Math.min(Math.max(0, age) / 4, SETTLE_MS);
    // A snapshot that seems very late may be the first after a pause, so it is run no further than a prompt one.
    const longest = time + Math.max(LONGEST_PREDICTION_MS, 2 * horizon);
    this.#easeAt = Math.min(Math.max(time, this.#staleAt - lateness), this.#settleAt, longest);
    this.#easeMs = EASE_MS;
    if (isDelayed && options.sendsOnChange && (age <= 0 || options.delay === 'auto')) {
      const gapMs = Math.min(quietMs, GAP_INTERVALS * interval);
      this.#easeAt = Math.min(this.#easeAt, time + gapMs);
      this.#easeMs = Math.max(gapMs / 4, 1e-6);
    }
  }

  /** Until the next `expect`, the entity does not settle. */
  cancelSettling(): void {
    this.#settleAt = Infinity;
  }

  isStale(instant: Instant): boolean {
    return instant.shownTime > this.#staleAt;
  }

  isSettling(instant: Instant): boolean {
    return instant.shownTime > this.#settleAt;
  }

  /** 1 on a snapshot's arrival, falling to 0 at the horizon. */
  freshness(instant: Instant): number {
    if (this.isStale(instant)) return 0;
    return 1 - (Math.max(0, instant.shownTime - this.#heardAt) / (this.#staleAt - this.#heardAt) || 0);
  }

  /** Sets the instant's `easedTime` from its `shownTime`. */
  ease(instant: Instant): void {
    const late = instant.shownTime - this.#easeAt;
    if (late > 0) {
      const eased = Math.min(late / this.#easeMs, 1);
      instant.easedTime = this.#easeAt + this.#easeMs * eased * (1 - eased / 2);
      instant.rate *= 1 - eased;
    } else instant.easedTime = instant.shownTime;
  }

  /** Draws a settling entity back to where it rests. */
  settle(instant: Instant, rest: Vec3, { position, velocity }: Motion): void {
    const progress = (instant.shownTime - this.#settleAt) / this.#settleMs;
    if (progress >= 1) {
      copy(position, rest);
      zero(velocity);
      return;
    }
    const done = smoothstep(progress);
    subtract(gap, rest, position);
    addScaled(position, position, gap, done);
    scale(velocity, velocity, 1 - done);
    addScaled(velocity, velocity, gap, (smoothstepSlope(progress) * 1000) / this.#settleMs);
  }

  /** The same for its rotation. */
  settleRotation(instant: Instant, rest: Quat, rotation: Quat): void {
    const left = 1 - smoothstep((instant.shownTime - this.#settleAt) / this.#settleMs);
    turnBy(rotation, rest, turnBetween(gap, rest, rotation), left);
  }
}
