import { type Motion, motion, type Trajectory } from '../../math/motion.js';
import type { Placement } from '../../math/placement.js';
import { type Quat, quat, setQuat, turnBy } from '../../math/quaternion.js';
import { addScaled, copy, distance, length, type Vec3, vec3, zero } from '../../math/vector.js';
import { Instant } from '../../timing/index.js';
import type { Convergence } from '../../types/convergence.js';
import type { EntityOptions } from '../../types/options.js';
import type { Observation, Predictor } from '../../types/predictor.js';
import type { DebugLine, Diagnostics } from '../../types/remotes.js';
import type { Routes } from '../../types/routes.js';
import { DEFAULT_HORIZON_MS } from '../horizon.js';
import { copyObservation, createObservation } from '../observation.js';
import type { DrawnPose, Playback, PlaybackContext } from '../playback.js';
import { DrawnRotation } from '../rotation/index.js';
import { Collisions } from './collisions.js';
import { predictionPoints, snapshotPoints } from './debug-lines.js';
import { Delay } from './delay.js';
import { ErrorMeter } from './error-meter.js';
import { Estimator } from './estimator.js';
import { SnapshotHistory } from './history.js';
import { lastSnapshot } from './last-snapshot.js';
import { Path } from './path.js';
import { Smoothing } from './smoothing.js';
import { QUIET_INTERVALS } from './timeout.js';
import { checkLatency, VelocityCheck } from './warnings.js';

/** What an entity uses where its options say nothing. */
export interface Defaults {
  predictor: Predictor;
  /** For a predictor that chooses none. */
  convergence: Convergence;
  routes: Routes;
  /** For riders, whose positions are not in the world. */
  ridersRoutes(): Routes;
}

/** How the drawn pose gets onto a new trajectory: by the convergence, at once, or by being on it already. */
type Transition = 'blend' | 'jump' | 'exact';

/** Snapshots that take effect within this many ms are one backlog. */
const BACKLOG_MS = 4;
/** After a silence or a change of clock, an entity appears in its place if that is more than this many seconds away. */
const FARTHEST_BLEND = 0.5;
/** A convergence that the game has chosen is left to bridge a silence of up to this many ms. */
const LONGEST_BRIDGED_MS = 8000;

/** What was being drawn when the trajectory changed. It serves each entity in turn. */
const captured = { ...motion(), rotation: quat() };
const instant = new Instant();
const target = motion();
const STILL = vec3();

/** Draws an entity where it is now, or a little earlier. */
export class Prediction implements Playback {
  #options: EntityOptions = {};
  #predictor: Predictor | undefined;
  /** As the estimator completed it. */
  readonly #newest = createObservation();
  readonly #history: SnapshotHistory;
  readonly #estimator = new Estimator();
  readonly #path: Path;
  readonly #smoothing = new Smoothing();
  readonly #rotation: DrawnRotation;
  readonly #meter = new ErrorMeter();
  readonly #velocityCheck = new VelocityCheck();
  readonly #context: PlaybackContext;
  readonly #defaults: Defaults;
  /** The trajectory as it is drawn, corrections and all. */
  readonly #drawn: Trajectory = {
    sample: (drawTime: number, out: Motion): void => {
      instant.drawTime = drawTime;
      this.#drawMotion(instant, out);
    },
  };

  constructor(context: PlaybackContext, defaults: Defaults) {
    this.#context = context;
    this.#defaults = defaults;
    this.#history = new SnapshotHistory(context.timing, context.teleports);
    this.#path = new Path(context.timing.clock);
    this.#rotation = new DrawnRotation(this.#path, this.#estimator.rotation, context.world);
  }

  configure(options: EntityOptions, lastDrawTime: number): void {
    const history = this.#history;
    const path = this.#path;
    const newest = this.#newest;
    const drawTime = Math.max(lastDrawTime, history.changedAt);
    const isLive = history.length > 0;
    // It will go on settling, which must not count twice.
    if (options.sendsOnChange) path.timeout.cancelSettling();
    if (isLive) this.#capture(drawTime);
    // Nothing that a new tracker has seen leads to the newest snapshot.
    newest.teleport = true;
    newest.clockShift = 0;
    if (this.#choosePredictor(options) && isLive) path.tracker.observe(newest);
    this.#options = options;
    this.#chooseCollisions();
    if (path.tracker.shownTime) path.delay = undefined;
    else if (options.delay && !path.delay) {
      path.delay = new Delay();
      if (isLive) path.delay.noteArrival(newest, history.interval);
    }
    path.delay?.configure(options.delay, isLive ? this.#context.timing.timeAt(drawTime) : 0);
    if (!isLive) return;
    path.delay?.observe(newest, path.tracker);
    this.#startCorrection(drawTime, this.#awaitsTeleport(drawTime) ? 'exact' : 'blend');
  }

  capturePose(drawTime: number): void {
    if (this.#history.length === 0) return;
    this.#capture(drawTime);
    const now = this.#context.timing.timeAt(drawTime);
    this.#meter.note(now, captured.position, now - this.#newest.time);
  }

  observe(observation: Observation, drawTime: number): void {
    const history = this.#history;
    const path = this.#path;
    const isSpawn = history.length === 0;
    const waited = drawTime - history.changedAt;
    if (path.delay?.isOver(observation.time + observation.age)) path.delay = undefined;
    path.delay?.noteArrival(observation, history.interval);
    history.changedAt = drawTime;
    const isNewFrame = observation.parent !== this.#newest.parent;
    this.#estimate(observation);
    if (isNewFrame) {
      if (!path.tracker.shownTime) this.#createTracker(this.#options);
      this.#chooseCollisions();
    }
    path.tracker.observe(observation);
    this.#rotation.heading.observe(observation, history.interval, this.#options.faceTravel ?? true);
    if (!path.tracker.shownTime) checkLatency(this.#context);

    // Of a backlog, only the newest is worth drawing: there is no need to set out from the first.
    const isBacklog = !this.#smoothing.isBlending && waited < BACKLOG_MS;
    let transition: Transition = observation.teleport || isBacklog ? 'jump' : 'blend';
    if (path.delay && !isSpawn) transition = this.#addKeyframe(path.delay, observation, drawTime);
    else path.delay?.observe(observation, path.tracker);
    const longestWait = this.#options.convergence ? LONGEST_BRIDGED_MS : DEFAULT_HORIZON_MS;
    const wasCutOff = waited > longestWait || Math.abs(observation.clockShift ?? 0) > 1000 * FARTHEST_BLEND;
    this.#startCorrection(drawTime, transition, wasCutOff);
  }

  /** An overtaken snapshot never moves a prediction, but it fills a hole in the route and in an interpolation. */
  observeLate(observation: Observation, drawTime: number): void {
    const { time, position, velocity, teleport } = observation;
    const history = this.#history;
    const { delay, tracker } = this.#path;
    const index = history.indexAt(time);
    if (teleport && index > 0) history.length = index;
    const shown = this.#path.shownAt(drawTime);
    observation.age = shown - time;
    // It may change the curve that is being drawn, unless another snapshot lies between.
    const isAhead = index < history.length && shown < history.time(index);
    const corrects = delay !== undefined && shown < history.time(0) && !isAhead;
    if (corrects) this.#capture(drawTime);
    this.#estimator.completeLate(observation, history);
    history.insert(time, position, velocity, -observation.age);
    tracker.observeLate?.(observation);
    delay?.keyframes.add(observation, shown);
    if (corrects)
      this.#startCorrection(drawTime, teleport ? 'jump' : this.#awaitsTeleport(drawTime) ? 'exact' : 'blend');
  }

  despawn(time: number): void {
    this.#path.tracker.despawn?.(time);
  }

  shownAt(drawTime: number): number {
    const shown = this.#path.shownAt(drawTime);
    return this.#path.tracker.shownTime?.(shown) ?? shown;
  }

  locate(time: number, out: Placement): void {
    const { position, velocity, rotation, angularVelocity } = this.#newest;
    const seconds = (time - this.#newest.time) / 1000;
    if (this.#history.sample(time, target)) copy(out.position, target.position);
    else addScaled(out.position, position, velocity, seconds);
    turnBy(out.rotation, rotation, angularVelocity, seconds);
  }

  draw(at: Instant, pose: DrawnPose): void {
    const { tracker, timeout } = this.#path;
    this.#drawPose(at, pose, pose.rotation);
    pose.status = timeout.isStale(at) ? 'stale' : 'live';
    if (tracker.shownTime) at.shownTime = tracker.shownTime(at.shownTime);
  }

  diagnose(at: Instant): Omit<Diagnostics, 'age'> {
    const { tracker, timeout } = this.#path;
    at.drawTime = Math.max(at.drawTime, this.#history.changedAt);
    this.#path.readTime(at);
    return {
      error: this.#meter.error,
      confidence: this.#meter.confidence * timeout.freshness(at),
      model: tracker.model ?? (this.#predictor as Predictor).name,
    };
  }

  trace(kind: DebugLine['kind'], at: Instant): Vec3[] | undefined {
    if (kind === 'snapshots') return snapshotPoints(this.#history);
    return kind === 'prediction' ? predictionPoints(this.#path, this.#newest.time, at.senderTime) : undefined;
  }

  /** Returns whether there is a new tracker, which has yet to observe anything. */
  #choosePredictor(options: EntityOptions): boolean {
    const { predictor: usual, convergence } = this.#defaults;
    const predictor = options.predictor === false ? lastSnapshot : (options.predictor ?? usual);
    const course = options.course || undefined;
    const isNew = predictor !== this.#predictor || course !== (this.#options.course || undefined);
    this.#predictor = predictor;
    if (isNew) this.#createTracker(options);
    this.#smoothing.configure(options.convergence ?? predictor.convergence ?? convergence);
    return isNew;
  }

  #createTracker(options: EntityOptions): void {
    const { up, forward, warn, wrapping } = this.#context.world;
    const isRider = this.#newest.parent !== undefined;
    const routes = isRider ? this.#defaults.ridersRoutes() : this.#defaults.routes;
    const course = (!isRider && options.course) || undefined;
    const context = { history: this.#history, routes, course, up, forward, wrapping, warn };
    this.#path.tracker = (this.#predictor as Predictor).createTracker(context);
  }

  #chooseCollisions(): void {
    const { collide } = this.#options;
    const { id, world } = this.#context;
    const applies = collide && this.#newest.parent === undefined && !this.#path.tracker.shownTime;
    this.#path.collisions = applies ? new Collisions(collide, id, world.wrapping) : undefined;
  }

  /** Completes the newest snapshot, and adds it to the history. */
  #estimate(observation: Observation): void {
    const { time, age, position, velocity, sent, teleport, clockShift } = observation;
    const history = this.#history;
    if (teleport || clockShift) this.#meter.forget();
    if (teleport) history.length = 0;
    else if (this.#options.sendsOnChange && hasRested(this.#newest, observation, history.interval)) {
      // It set off one interval ago: it did not creep here all the while.
      history.length = 0;
      history.insert(time - history.interval, this.#newest.position, STILL, 0);
      this.#path.delay?.keyframes.hold(history.time(0));
    }
    this.#estimator.complete(observation, history);
    history.insert(time, position, velocity, -age);
    copyObservation(this.#newest, observation);
    this.#meter.grade(history);
    if (sent.velocity) this.#velocityCheck.observe(history, this.#context.world.warn);
  }

  /** Adds the newest snapshot to those that a delay interpolates. */
  #addKeyframe(delay: Delay, observation: Observation, drawTime: number): Transition {
    const { time, age, teleport } = observation;
    const { keyframes } = delay;
    const isUnchanged = !this.#smoothing.isBlending && time + age <= keyframes.newest;
    observation.teleport ||= keyframes.newest < this.#context.teleports.teleportTime;
    // Until its teleport is shown, the entity waits where it was predicted to be.
    if (teleport && age < 0) keyframes.hold(time + age, captured.position, captured.rotation);
    delay.observe(observation, this.#path.tracker);
    if (observation.teleport && age >= 0) return 'jump';
    return isUnchanged || this.#awaitsTeleport(drawTime) ? 'exact' : 'blend';
  }

  /** A convergence would smear a teleport that has yet to be shown. */
  #awaitsTeleport(drawTime: number): boolean {
    return this.#path.delay !== undefined && this.#path.shownAt(drawTime) < this.#context.teleports.teleportTime;
  }

  #capture(drawTime: number): void {
    instant.drawTime = drawTime;
    this.#drawPose(instant, captured, captured.rotation);
    this.#smoothing.prepare(drawTime, this.#drawn);
  }

  /** Takes the captured pose onto the new trajectory. */
  #startCorrection(drawTime: number, wanted: Transition, jumpsIfFar = false): void {
    const path = this.#path;
    const smoothing = this.#smoothing;
    const newest = this.#newest;
    const { timing, teleports } = this.#context;
    path.collisions?.start(path.tracker, newest.time);
    path.timeout.expect(newest, this.#options, path.tracker, timing, path.delay !== undefined);
    let transition = wanted;
    if (jumpsIfFar && wanted === 'blend') {
      path.sample(drawTime, target);
      if (distance(target.position, captured.position) > FARTHEST_BLEND * teleports.topSpeed) transition = 'jump';
    }
    if (transition === 'blend') smoothing.start(drawTime, captured, path, newest.age, timing.interval, this.#estimator);
    else smoothing.isBlending = false;
    const isSmoothed = this.#options.convergence !== false && (smoothing.isBlending || !path.tracker.orient);
    if (!isSmoothed) this.#rotation.stopSmoothing();
    else
      this.#rotation.startCorrection(
        drawTime,
        transition === 'jump' ? undefined : captured.rotation,
        transition === 'exact',
        newest,
      );
  }

  #drawMotion(at: Instant, out: Motion): void {
    const path = this.#path;
    path.readTime(at);
    path.sampleAt(at, out);
    this.#smoothing.apply(at, out);
    if (path.timeout.isSettling(at)) path.timeout.settle(at, this.#newest.position, out);
  }

  #drawPose(at: Instant, out: Motion, rotation: Quat): void {
    this.#rotation.draw(at, rotation);
    this.#drawMotion(at, out);
    const { position: p, velocity: v } = out;
    if (Number.isFinite(p.x + p.y + p.z + v.x + v.y + v.z + rotation.w)) return;
    const message = `"${this.#predictor?.name}" or its convergence gave no finite pose. Drawing the last snapshot.`;
    this.#context.world.warn('finite', message);
    copy(p, this.#newest.position);
    zero(v);
    setQuat(rotation, 0, 0, 0, 1);
  }
}

/** Whether an entity stood still between two snapshots, as opposed to moving on while some were lost. */
function hasRested(last: Observation, { time, position }: Observation, interval: number): boolean {
  const pause = time - last.time;
  const unseenTravel = (length(last.velocity) * pause) / 1000;
  return (
    pause > QUIET_INTERVALS * interval && !(unseenTravel > 0 && distance(position, last.position) > 0.7 * unseenTravel)
  );
}
