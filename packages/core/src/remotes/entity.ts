import type { Motion } from '../math/motion.js';
import { quat } from '../math/quaternion.js';
import { ownShape } from '../math/shape.js';
import { distance, length, vec3 } from '../math/vector.js';
import type { EntityOptions } from '../types/options.js';
import type { Observation, StrategyFix } from '../types/predictor.js';
import type { Diagnostics, Pose, Receipt } from '../types/remotes.js';
import { DataQueue } from './data-queue.js';
import type { Delay } from './delay.js';
import type { DrawTimeline } from './draw-timeline.js';
import { Drawing } from './drawing.js';
import { confidence, ERROR, forgetDrawn, gradeDrawn, noteDrawn } from './error-meter.js';
import { complete, completeLate, judgeJump } from './estimator.js';
import { SHORTEST_INTERVAL_MS, SnapshotHistory } from './history.js';
import { keepNewest, recallNewest } from './newest.js';
import {
  FALL_MS,
  isPlausible,
  judgeTime,
  noteTransit,
  ON_OWN_CLOCK,
  restartClock,
  senderTime,
  stampOnArrival,
  TRANSIT,
} from './sender-clock.js';
import { freshness, isStale, QUIET_INTERVALS } from './silence.js';
import { CHANGED_AT, createState, Frame, field } from './state.js';
import type { World } from './world.js';

const TELEPORT_TIME = field(1, -Infinity);
/** How many snapshots with no time have come in one burst before the newest, and the time of the last one before those. */
const BURST = field();
const BURST_SINCE = field(1, -Infinity);

const last = vec3();

type WritablePose = { -readonly [Key in keyof Pose]: Pose[Key] } & Motion;

const WritablePose = /* @__PURE__ */ ownShape(function (this: WritablePose): void {
  this.position = vec3();
  this.velocity = vec3();
  this.rotation = quat();
  this.angle = 0;
  this.status = 'live';
  this.data = undefined;
});

/** One remote entity: sorts its snapshots, and keeps its pose. */
export class Entity {
  readonly pose = new WritablePose();
  readonly state = createState();
  readonly history = new SnapshotHistory(this.state);
  readonly drawing: Drawing;
  readonly #world: World;
  #data: DataQueue | undefined;
  #strategy: StrategyFix | undefined;

  constructor(
    readonly id: string,
    world: World,
  ) {
    this.#world = world;
    this.drawing = new Drawing(this.state, world, this.history);
  }

  configure(options: EntityOptions, lastDrawTime: number): void {
    const { state, history, drawing } = this;
    const isLive = history.length > 0;
    // It will go on settling, which must not count twice.
    if (options.sendsOnChange) state[Frame.SettleAt] = Infinity;
    if (isLive) drawing.depart(Math.max(lastDrawTime, state[CHANGED_AT]));
    history.declaredInterval = options.interval;
    const hadDelay = drawing.delay;
    const hasNewTracker = drawing.configure(options);
    const { delay, tracker } = drawing;
    if (!isLive) return;
    const newest = recallNewest(state, history);
    newest.strategy = this.#strategy;
    if (hasNewTracker) tracker.observe(newest);
    if (!hadDelay) delay?.noteArrival(newest.age, history.interval, options.delay, false);
    delay?.configure(options.delay);
    delay?.observe(newest, tracker);
    drawing.rejoin(newest, false, this.#awaitsTeleport());
  }

  /** The time that a snapshot with none would get. */
  stamp(arrivedAt: number): number {
    const { state, history } = this;
    const newest = history.time(0);
    const knowsRhythm = history.length > 3;
    // Snapshots that arrive in a burst were not made in one, so those before this one are older than they seemed.
    const isBurst = arrivedAt - newest - state[TRANSIT] < (knowsRhythm ? history.interval / 8 : SHORTEST_INTERVAL_MS);
    const time = isBurst ? arrivedAt : stampOnArrival(arrivedAt, newest, history.interval, knowsRhythm);
    state[BURST] = isBurst ? state[BURST] + 1 : 0;
    if (isBurst) history.spreadBefore(time, state[BURST], state[BURST_SINCE]);
    else state[BURST_SINCE] = newest;
    return time;
  }

  /** Whether a snapshot can be used, and whether it starts a new run of times. Only a stray leaves a mark. */
  screen({ time }: Observation, arrivedAt: number): Receipt | 'restart' {
    const { state, history } = this;
    const transit = arrivedAt - time;
    if (history.length === 0) return 'restart';
    if (state[ON_OWN_CLOCK] && this.#world.latency === undefined && isPlausible(2 * transit)) return 'restart';
    const verdict = judgeTime(state, transit, history.time(0) - time);
    if (verdict) return verdict;
    const index = history.indexAt(time);
    if (index < history.length && history.time(index) === time) return 'duplicate';
    return index === 0 ? 'accepted' : 'late';
  }

  /** Takes the newest snapshot, which takes effect at `drawTime`. */
  accept(observation: Observation, data: unknown, arrivedAt: number, drawTime: number, restarts: boolean): void {
    const { state, history, drawing } = this;
    const world = this.#world;
    const transit = arrivedAt - observation.time;
    const latency = world.latencyOf(this.id);
    if (restarts) {
      world.correction.time = drawTime;
      restartClock(state, world.latency !== undefined || !isPlausible(transit), transit, arrivedAt, latency);
      this.#data?.flush();
    } else {
      const time = senderTime(state, drawTime);
      noteDrawn(state, time, drawing.depart(drawTime).position, time - history.time(0));
      noteTransit(state, transit, arrivedAt, drawTime, latency);
      world.unwrap(observation.position, history.position(0, last));
    }

    const age = senderTime(state, drawTime) - observation.time;
    drawing.delay?.noteArrival(age, history.interval, drawing.options.delay, restarts);
    if (drawing.delay?.isOver) drawing.delay = undefined;
    observation.age = state[Frame.ShownTime] - observation.time;
    const jumped = observation.teleport || (!restarts && judgeJump(state, observation, history));
    observation.teleport = jumped || restarts;
    if (observation.teleport) {
      history.length = 0;
      forgetDrawn(state);
      // What came just before a spawn still tells the velocity; what came before a teleport must not.
      state[TELEPORT_TIME] = jumped ? observation.time : -Infinity;
    } else if (drawing.options.sendsOnChange && fillPause(history, observation)) {
      drawing.delay?.keyframes.hold(history.time(0));
    }

    complete(state, observation, history);
    this.#keep(observation, data, restarts);
    gradeDrawn(state, history);
    keepNewest(state, observation);
    this.#strategy = observation.strategy;
    // Of a backlog, only the newest is worth drawing: there is no need to set out from the first.
    const isBacklog = !drawing.isBlending && drawTime - state[CHANGED_AT] < SHORTEST_INTERVAL_MS;
    state[CHANGED_AT] = drawTime;
    drawing.tracker.observe(observation);
    drawing.heading.observe(observation, history.interval, drawing.options.faceTravel ?? true);
    if (drawing.delay && !restarts) this.#joinDelayed(drawing.delay, observation);
    else {
      drawing.delay?.observe(observation, drawing.tracker);
      drawing.rejoin(observation, observation.teleport || isBacklog, false);
    }
  }

  /** An overtaken snapshot never moves a prediction, but it fills a hole in the route and in an interpolation. */
  acceptLate(observation: Observation, data: unknown, drawTime: number): void {
    const { state, history, drawing } = this;
    const { delay } = drawing;
    const index = history.indexAt(observation.time);
    if (observation.time < Math.max(state[TELEPORT_TIME], history.time(0) - FALL_MS)) return;
    this.#world.unwrap(observation.position, history.position(Math.max(0, index - 1), last));
    if (observation.teleport && index > 0) {
      history.length = index;
      state[TELEPORT_TIME] = observation.time;
    }
    observation.late = true;
    const shown = this.#shownAt(drawTime);
    observation.age = shown - observation.time;
    // It may change the curve that is being drawn, unless another snapshot lies between.
    const isAhead = index < history.length && shown < history.time(index);
    const corrects = delay !== undefined && shown < history.time(0) && !isAhead;
    if (corrects) drawing.depart(drawTime);
    completeLate(state, observation, history);
    this.#keep(observation, data, false);
    drawing.tracker.observeLate?.(observation);
    delay?.keyframes.add(observation, shown);
    if (corrects) drawing.rejoin(recallNewest(state, history), observation.teleport, this.#awaitsTeleport());
  }

  update({ drawTime }: Pick<DrawTimeline, 'drawTime'>): void {
    const { pose, state, drawing } = this;
    const { position, rotation } = pose;
    const world = this.#world;
    state[Frame.DrawTime] = drawTime;
    drawing.draw(pose, rotation);
    const { up } = world;
    const sine = rotation.x * up.x + rotation.y * up.y + rotation.z * up.z;
    pose.angle = 2 * Math.atan2(rotation.w < 0 ? -sine : sine, Math.abs(rotation.w));
    pose.status = isStale(state) ? 'stale' : 'live';
    state[Frame.PoseTime] = state[Frame.ShownTime];
    if (drawing.tracker.shownTime) state[Frame.PoseTime] = drawing.tracker.shownTime(state[Frame.ShownTime]);
    if (this.#data) pose.data = this.#data.at(state, Frame.PoseTime);
    world.wrap(position);
    drawing.options.constrain?.(position, this.id);
  }

  diagnose(lastDrawTime: number): Diagnostics {
    const { state } = this;
    this.#shownAt(Math.max(lastDrawTime, state[CHANGED_AT]));
    return {
      age: state[Frame.SenderTime] - this.history.time(0),
      error: state[ERROR],
      confidence: confidence(state) * freshness(state),
      model: this.drawing.model,
    };
  }

  #shownAt(drawTime: number): number {
    this.state[Frame.DrawTime] = drawTime;
    this.drawing.readTime();
    return this.state[Frame.ShownTime];
  }

  /** A convergence would smear a teleport that has yet to be shown. */
  #awaitsTeleport(): boolean {
    return this.drawing.delay !== undefined && this.state[Frame.ShownTime] < this.state[TELEPORT_TIME];
  }

  /** Adds the newest snapshot to those that a delay interpolates, and corrects what is drawn if that has changed. */
  #joinDelayed(delay: Delay, observation: Observation): void {
    const { state, history, drawing } = this;
    const { time, age, teleport } = observation;
    const { correction, fromRotation } = this.#world;
    const { keyframes } = delay;
    const shown = this.#shownAt(correction.time);
    // Snapshots with no time that came in a burst have nearly the same one, so only the last is kept.
    if (state[BURST] > 0) keyframes.dropFrom(time - history.interval / 8);
    observation.teleport ||= keyframes.newest < state[TELEPORT_TIME];
    const isUnchanged = !drawing.isBlending && shown <= keyframes.newest;
    // Until its teleport is shown, the entity waits where it was predicted to be.
    if (teleport && age < 0) keyframes.hold(shown, correction.from.position, fromRotation);
    delay.observe(observation, drawing.tracker);
    drawing.rejoin(observation, observation.teleport && age >= 0, isUnchanged || this.#awaitsTeleport());
  }

  #keep({ time, age, position, velocity }: Observation, data: unknown, isSpawn: boolean): void {
    this.history.insert(time, position, velocity, -age);
    if (data === undefined) return;
    this.#data ??= new DataQueue();
    this.#data.add(time, data, isSpawn);
  }
}

/** After a pause the entity set off one interval ago: it did not creep here all the while. Returns whether it paused. */
function fillPause(history: SnapshotHistory, { time, position }: Observation): boolean {
  const pause = time - history.time(0);
  if (pause <= QUIET_INTERVALS * history.interval) return false;
  const unseenTravel = (length(history.velocity(0, last)) * pause) / 1000;
  history.position(0, last);
  if (unseenTravel > 0 && distance(position, last) > 0.7 * unseenTravel) return false;
  history.beginAgain(time, last);
  return true;
}
