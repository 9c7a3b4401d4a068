// What becomes of an entity when its snapshots stop. All times are on the clock of its snapshots.

import type { Motion } from '../math/motion.js';
import { loadQuat, type Quat, quat, turnBetween, turnBy } from '../math/quaternion.js';
import { smoothstep, smoothstepSlope } from '../math/scalar.js';
import { addScaled, scale, subtract, vec3, zero } from '../math/vector.js';
import type { EntityOptions } from '../types/options.js';
import type { History, Observation, Tracker } from '../types/predictor.js';
import { JITTER } from './sender-clock.js';
import { Frame, field, type State } from './state.js';

const DEFAULT_HORIZON_MS = 1500;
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

const HEARD_AT = field();
const SETTLE_SPAN = field();

const gap = vec3();
const resting = quat();

export function expectSilence(
  state: State,
  { time, age }: Observation,
  options: EntityOptions,
  tracker: Tracker,
  { interval }: History,
  isDelayed: boolean,
): void {
  const { heartbeat, sendsOnChange } = options;
  const usual = Math.max(tracker.horizon ?? DEFAULT_HORIZON_MS, 3 * interval, 1.5 * (heartbeat ?? 0));
  const horizon = options.horizon ?? (sendsOnChange && !heartbeat ? Infinity : usual);
  const heardAt = time + Math.max(0, age);
  // A tracker that draws the past comes to rest on the last snapshot by itself, and is live until it has.
  const delay = heardAt - (tracker.shownTime?.(heardAt) ?? heardAt);
  const predicts = !tracker.shownTime;
  state[HEARD_AT] = heardAt;
  state[Frame.StaleAt] = Math.max(heardAt + horizon, time + delay);
  // A delay gives warning of a stop: the silence has begun before its snapshot is shown.
  const quietMs = Math.max(0, (isDelayed ? age : heardAt - time) + QUIET_INTERVALS * interval + 3 * state[JITTER]);
  state[Frame.SettleAt] = predicts && sendsOnChange ? time + quietMs : Infinity;
  state[Frame.EaseAt] = predicts
    ? Math.min(state[Frame.StaleAt], state[Frame.SettleAt], time + Math.max(LONGEST_PREDICTION_MS, 2 * horizon))
    : Infinity;
  state[Frame.EaseMs] = EASE_MS;
  if (isDelayed && sendsOnChange && (age <= 0 || options.delay === 'auto')) {
    const gapMs = Math.min(quietMs, GAP_INTERVALS * interval);
    state[Frame.EaseAt] = Math.min(state[Frame.EaseAt], time + gapMs);
    state[Frame.EaseMs] = Math.max(gapMs / 4, 1e-6);
  }
  state[SETTLE_SPAN] = SETTLE_MS + Math.min(Math.max(0, age) / 4, SETTLE_MS);
}

export const isStale = (state: State): boolean => state[Frame.ShownTime] > state[Frame.StaleAt];

/** 1 on a snapshot's arrival, falling to 0 at the horizon. */
export const freshness = (state: State): number =>
  isStale(state)
    ? 0
    : 1 - (Math.max(0, state[Frame.ShownTime] - state[HEARD_AT]) / (state[Frame.StaleAt] - state[HEARD_AT]) || 0);

/**
 * Sets `Frame.EasedTime`, and returns whether it lags. Past the horizon the entity's own time slows to a halt, so it comes
 * to rest along its path.
 */
export function easeTime(state: State): boolean {
  const late = state[Frame.ShownTime] - state[Frame.EaseAt];
  const over = Math.min(late, state[Frame.EaseMs]);
  state[Frame.EasedTime] =
    late > 0 ? state[Frame.EaseAt] + over - (over * over) / (2 * state[Frame.EaseMs]) : state[Frame.ShownTime];
  return late > 0;
}

/** Slows a motion as its time has been slowed. */
export function easeVelocity(state: State, { velocity }: Motion): void {
  scale(velocity, velocity, Math.max(0, 1 - (state[Frame.ShownTime] - state[Frame.EaseAt]) / state[Frame.EaseMs]));
}

export const isSettling = (state: State): boolean => state[Frame.ShownTime] > state[Frame.SettleAt];

const settlingProgress = (state: State): number =>
  (state[Frame.ShownTime] - state[Frame.SettleAt]) / state[SETTLE_SPAN];

/** Draws an entity whose silence means "stopped" back to the position that was last reported. */
export function settle(state: State, history: History, { position, velocity }: Motion): void {
  const progress = settlingProgress(state);
  if (progress >= 1) {
    history.position(0, position);
    zero(velocity);
    return;
  }
  const done = smoothstep(progress);
  subtract(gap, history.position(0, gap), position);
  addScaled(position, position, gap, done);
  scale(velocity, velocity, 1 - done);
  addScaled(velocity, velocity, gap, (smoothstepSlope(progress) * 1000) / state[SETTLE_SPAN]);
}

/** The same for its rotation. */
export function settleRotation(state: State, rotation: Quat): void {
  turnBetween(gap, loadQuat(resting, state, Frame.Rotation), rotation);
  turnBy(rotation, resting, gap, 1 - smoothstep(settlingProgress(state)));
}
