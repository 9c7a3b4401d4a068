import { copyQuat, type Quat, quat, turnBetween, turnBy } from '../math/quaternion.js';
import { smoothstep, smoothstepSlope } from '../math/scalar.js';
import { addScaled, copy, scale, subtract, vec3, zero } from '../math/vector.js';
import type { Motion, Observation, Tracker } from '../predictors/predictor.js';
import type { EntityOptions } from './options.js';

const DEFAULT_HORIZON_MS = 1500;
/** No snapshot is run further forward than this, unless the horizon asks for more. */
const LONGEST_PREDICTION_MS = 30_000;
const EASE_MS = 600;
const SETTLE_MS = 300;
/** With `sendsOnChange`, one lost snapshot is not a stop, but two are. */
export const QUIET_INTERVALS = 2.3;

const gap = vec3();

/** What becomes of an entity when its snapshots stop. All times are on the clock of its snapshots. */
export class Silence {
  private heardAt = 0;
  private staleAt = Infinity;
  private easeAt = Infinity;
  private settleAt = Infinity;
  private settleMs = SETTLE_MS;
  private readonly restingPlace = vec3();
  private readonly restingRotation = quat();
  private hasRotation = false;

  expect(
    { time, age, position, rotation, sent }: Observation,
    options: EntityOptions,
    tracker: Tracker,
    interval: number,
    jitter: number,
  ): void {
    const { heartbeat, sendsOnChange } = options;
    const usual = Math.max(tracker.horizon ?? DEFAULT_HORIZON_MS, 3 * interval, 1.5 * (heartbeat ?? 0));
    const horizon = options.horizon ?? (sendsOnChange && !heartbeat ? Infinity : usual);
    this.heardAt = time + Math.max(0, age);
    // A tracker that draws the past comes to rest on the last snapshot by itself, and is live until it has.
    const delay = this.heardAt - (tracker.shownTime?.(this.heardAt) ?? this.heardAt);
    this.staleAt = Math.max(this.heardAt + horizon, time + delay);
    const predicts = !tracker.shownTime;
    this.easeAt = predicts ? Math.min(this.staleAt, time + Math.max(LONGEST_PREDICTION_MS, 2 * horizon)) : Infinity;
    this.settleAt = predicts && sendsOnChange ? this.heardAt + QUIET_INTERVALS * interval + 3 * jitter : Infinity;
    this.settleMs = SETTLE_MS + Math.min(Math.max(0, age) / 4, SETTLE_MS);
    copy(this.restingPlace, position);
    copyQuat(this.restingRotation, rotation);
    this.hasRotation ||= sent.rotation;
  }

  isStale(time: number): boolean {
    return time > this.staleAt;
  }

  /** 1 on a snapshot's arrival, falling to 0 at the horizon. */
  freshness(time: number): number {
    return this.isStale(time) ? 0 : 1 - (Math.max(0, time - this.heardAt) / (this.staleAt - this.heardAt) || 0);
  }

  /** Past the horizon the entity's own time slows to a halt, so it comes to rest along its path. */
  easedTime(time: number): number {
    const from = Math.min(this.easeAt, this.settleAt);
    if (time <= from) return time;
    const over = Math.min(time - from, EASE_MS);
    return from + over - (over * over) / (2 * EASE_MS);
  }

  /** The rate of `easedTime`. */
  pace(time: number): number {
    return Math.max(0, 1 - Math.max(0, time - Math.min(this.easeAt, this.settleAt)) / EASE_MS);
  }

  /** Draws an entity whose silence means "stopped" back to the pose that was last reported. */
  settle(time: number, { position, velocity }: Motion, rotation: Quat): void {
    if (time <= this.settleAt) return;
    const progress = (time - this.settleAt) / this.settleMs;
    if (this.hasRotation) {
      turnBy(
        rotation,
        this.restingRotation,
        turnBetween(gap, this.restingRotation, rotation),
        1 - smoothstep(progress),
      );
    }
    if (progress >= 1) {
      copy(position, this.restingPlace);
      zero(velocity);
      return;
    }
    subtract(gap, this.restingPlace, position);
    addScaled(position, position, gap, smoothstep(progress));
    scale(velocity, velocity, 1 - smoothstep(progress));
    addScaled(velocity, velocity, gap, (smoothstepSlope(progress) * 1000) / this.settleMs);
  }
}
