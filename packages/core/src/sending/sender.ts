import { checkOptions, demand, isNumber, isObject } from '../check.js';
import { turnBetween } from '../math/quaternion.js';
import { copy, distance, length, vec3 } from '../math/vector.js';
import { straightLine } from '../predictors/straight-line.js';
import { copyObservation, createObservation } from '../remotes/observation.js';
import { TeleportDetector } from '../remotes/teleport-detector.js';
import { FIELD_TAKES, readSnapshot } from '../remotes/validate.js';
import { createWorld } from '../remotes/world.js';
import type { Observation } from '../types/predictor.js';
import type { Snapshot } from '../types/remotes.js';
import { type SenderOptions, senderRules } from './options.js';
import { periodic } from './periodic.js';
import { ReceiverModel } from './receiver-model.js';
import { TIME_SLACK_MS } from './send-rule.js';
import { VelocityEstimator } from './velocity-estimator.js';

/** A snapshot that has a time. */
export type TimedSnapshot<Data = unknown> = Snapshot<Data> & {
  /** When it was true, in ms. */
  time: number;
};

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

function refuse(field: string, takes: string, value: unknown): void {
  demand(false, `"${field}" in a sender's update`, takes, value);
}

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
  if (state.parent !== undefined) snapshot.parent = given.parent;
  if (isObject(given.values)) snapshot.values = { ...given.values };
  if (given.data !== undefined) snapshot.data = given.data;
  return snapshot;
}

/**
 * Makes the sender of one entity. It runs the receiver's model on what it sends, and its rule judges the drift.
 *
 * @example
 * const sender = createSender({ rule: errorThreshold({ distance: 0.5 }) });
 * const snapshot = sender.update({ time: performance.now(), position: [3, 0, 40] }); // in each tick
 * if (snapshot) console.log('send', snapshot);
 */
export function createSender<Data = unknown>(options: SenderOptions = {}): Sender<Data> {
  checkOptions('createSender', options, senderRules());
  const { rule = periodic(), predictor = straightLine(), codec, resends = 0, resendAfter = 200, ...shared } = options;
  const world = createWorld(shared);
  const model = new ReceiverModel({ ...shared, predictor, heartbeat: rule.heartbeat }, world);
  const teleports = new TeleportDetector();
  const estimator = new VelocityEstimator();
  const annotator = predictor ? predictor.createAnnotator?.() : undefined;
  const [state, unwrapped, received] = [createObservation(), createObservation(), createObservation()];
  const drift = { time: -Infinity, sentAt: -Infinity, distance: 0, angle: 0, integral: 0 };
  const nearby = vec3();
  let last: TimedSnapshot<Data> | undefined;
  let sentParent: string | undefined;
  let isForced = false;
  let owesTeleport = false;
  let resendsLeft = 0;
  let resendAt = 0;

  function read(given: TimedSnapshot<Data>): void {
    const fault = readSnapshot(state, given, world) ?? (Number.isNaN(state.time) ? 'time' : undefined);
    if (fault) refuse(fault, FIELD_TAKES[fault], fault === 'snapshot' ? given : given[fault]);
    if (state.time < drift.time) refuse('time', `${drift.time} or later (a new clock needs a new sender)`, state.time);
  }

  /**
   * Sparse snapshots tell the receiver little of velocity and teleports, while the sender sees every tick. Returns
   * false for a state that only repeats the last step of the physics.
   */
  function complete(): boolean {
    const { position, velocity } = unwrapped;
    const isNewFrame = state.parent !== unwrapped.parent;
    isForced ||= isNewFrame;
    copyObservation(unwrapped, state);
    unwrapped.teleport ||= isNewFrame;
    world.wrapping.unwrap(position, teleports.position);
    if (estimator.isRepeat(state.time, position) && !state.teleport && !isForced) return false;
    teleports.observe(unwrapped, 0);
    if (last && !isNewFrame) state.teleport = unwrapped.teleport;
    estimator.add(state.time, position, unwrapped.teleport, velocity);
    if (!state.sent.velocity) copy(state.velocity, velocity);
    return true;
  }

  function measure(seconds: number): void {
    const { pose } = model;
    model.update(state.time);
    world.wrapping.unwrap(copy(nearby, pose.position), state.position);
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
    readSnapshot(received, last, world);
    received.teleport ||= received.parent !== sentParent;
    sentParent = received.parent;
    model.observe(received);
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
      if (!complete()) return undefined;
      drift.time = state.time;
      annotator?.watch(state);
      if (last) measure(seconds);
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
