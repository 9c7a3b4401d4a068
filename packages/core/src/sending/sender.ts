import { checkOptions, demand, isNumber } from '../check.js';
import { turnBetween } from '../math/quaternion.js';
import { copy, distance, length, rate, vec3 } from '../math/vector.js';
import { createObservation } from '../predictors/observation.js';
import { straightLine } from '../predictors/straight-line.js';
import { createRemotes } from '../remotes/remotes.js';
import { FIELD_TAKES, readSnapshot } from '../remotes/snapshot.js';
import { World } from '../remotes/world.js';
import type { Observation, Predictor, StrategyFix } from '../types/predictor.js';
import type { Snapshot } from '../types/remotes.js';
import { type SenderOptions, senderRules } from './options.js';
import { periodic } from './periodic.js';
import { TIME_SLACK_MS } from './send-rule.js';

/** The sender's half of a predictor that has one. It sees every state, and adds to those that are sent. */
export interface Annotator {
  watch(state: Observation): void;
  annotate(state: Observation): StrategyFix | undefined;
}

export interface AnnotatingPredictor extends Predictor {
  createAnnotator?(): Annotator;
}

export type TimedSnapshot<Data = unknown> = Snapshot<Data> & { time: number };

/** Decides which states of one entity are sent. */
export interface Sender<Data = unknown> {
  /** Takes the true state, once a tick. Returns the snapshot to send, if one is due. Throws on a faulty state. */
  update(state: TimedSnapshot<Data>): TimedSnapshot<Data> | undefined;
  /** Tells that the snapshot with this time has arrived, so that it is not sent again. */
  acknowledge(time: number): void;
  /** Makes the next `update` send, as when `data` has changed or a player has joined. */
  force(): void;
}

const turn = vec3();

/** Plain copies, as the game reuses its objects. An angle stays an angle: it is shorter on the wire. */
function snapshotOf<Data>(state: Observation, given: Snapshot<Data>): TimedSnapshot<Data> {
  const { time, position, velocity, acceleration, rotation, angularVelocity, sent } = state;
  const snapshot: TimedSnapshot<Data> = { time, position: { ...position }, velocity: { ...velocity } };
  if (sent.acceleration) snapshot.acceleration = { ...acceleration };
  if (sent.rotation) snapshot.rotation = isNumber(given.rotation) ? given.rotation : { ...rotation };
  if (sent.angularVelocity) {
    snapshot.angularVelocity = isNumber(given.angularVelocity) ? given.angularVelocity : { ...angularVelocity };
  }
  if (state.teleport) snapshot.teleport = true;
  if (given.data !== undefined) snapshot.data = given.data;
  return snapshot;
}

/** Makes the sender of one entity. It runs the receiver's model on what it sends, and its rule judges the drift. */
export function createSender<Data = unknown>(options: SenderOptions = {}): Sender<Data> {
  checkOptions('createSender', options, senderRules());
  const { rule = periodic(), predictor = straightLine(), codec, resends = 0, resendAfter = 200, ...shared } = options;
  const model = createRemotes({ ...shared, predictor, convergence: false, heartbeat: rule.heartbeat });
  const world = new World({ ...shared, routes: model.routes });
  const annotator = predictor ? (predictor as AnnotatingPredictor).createAnnotator?.() : undefined;
  const state = createObservation();
  const drift = { time: -Infinity, sentAt: -Infinity, distance: 0, angle: 0, integral: 0 };
  const [lastPosition, nearby] = [vec3(), vec3()];
  let last: TimedSnapshot<Data> | undefined;
  let isForced = false;
  let owesTeleport = false;
  let resendsLeft = 0;
  let resendAt = 0;

  function read(given: TimedSnapshot<Data>): void {
    const fault = readSnapshot(state, given, world.up) ?? (Number.isNaN(state.time) ? 'time' : undefined);
    if (fault)
      demand(false, `"${fault}" in a sender's update`, FIELD_TAKES[fault], fault === 'snapshot' ? given : given[fault]);
    if (state.time < drift.time) {
      demand(
        false,
        `"time" in a sender's update`,
        `${drift.time} or later (a new clock needs a new sender)`,
        state.time,
      );
    }
  }

  /** Sparse snapshots tell the receiver little of the velocity, while the sender sees every tick. */
  function estimateVelocity(seconds: number): void {
    world.unwrap(lastPosition, state.position);
    if (!state.sent.velocity && !state.teleport) rate(state.velocity, lastPosition, state.position, seconds);
  }

  function measure(seconds: number): void {
    model.update(state.time);
    const pose = model.pose(0);
    if (!pose) return;
    world.unwrap(copy(nearby, pose.position), state.position);
    const gap = distance(nearby, state.position);
    drift.integral += ((drift.distance + gap) / 2) * seconds;
    drift.distance = gap;
    drift.angle = state.sent.rotation ? length(turnBetween(turn, pose.rotation, state.rotation)) : 0;
  }

  function send(given: TimedSnapshot<Data>): TimedSnapshot<Data> {
    const exact = snapshotOf(state, given);
    const strategy = annotator?.annotate(state);
    if (strategy) exact.strategy = strategy;
    last = codec ? (codec.decode(codec.encode(exact)) as TimedSnapshot<Data>) : exact;
    model.receive(0, { ...last, data: undefined }, state.time);
    Object.assign(drift, { sentAt: state.time, distance: 0, angle: 0, integral: 0 });
    isForced = false;
    resendsLeft = resends;
    resendAt = state.time + resendAfter;
    return last;
  }

  return {
    update(given: TimedSnapshot<Data>): TimedSnapshot<Data> | undefined {
      read(given);
      const seconds = (state.time - drift.time) / 1000;
      // A receiver drops a second snapshot of one instant, so a teleport then waits for the next tick.
      owesTeleport ||= state.teleport;
      if (seconds === 0) return undefined;
      state.teleport = owesTeleport;
      owesTeleport = false;
      drift.time = state.time;
      if (last) estimateVelocity(seconds);
      copy(lastPosition, state.position);
      annotator?.watch(state);
      measure(seconds);
      const now = state.time + TIME_SLACK_MS;
      if (isForced || state.teleport || now - drift.sentAt >= rule.heartbeat || rule.isDue(drift)) return send(given);
      if (resendsLeft === 0 || now < resendAt) return undefined;
      // The same snapshot again leaves the model as it is, whichever copy arrives.
      resendsLeft--;
      resendAt = state.time + resendAfter;
      return last;
    },
    acknowledge(time: number): void {
      if (time === last?.time) resendsLeft = 0;
    },
    force(): void {
      isForced = true;
    },
  };
}
