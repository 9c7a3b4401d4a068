import { angleAbout, quat } from '../math/quaternion.js';
import { distance, length, vec3 } from '../math/vector.js';
import { copyObservation, createObservation } from '../predictors/observation.js';
import type { Observation } from '../predictors/predictor.js';
import { DataQueue } from './data-queue.js';
import { Drawing } from './drawing.js';
import { ErrorMeter } from './error-meter.js';
import { Estimator } from './estimator.js';
import { SnapshotHistory } from './history.js';
import type { EntityOptions } from './options.js';
import { FALL_MS, isPlausible, SenderClock, stampOnArrival } from './sender-clock.js';
import { QUIET_INTERVALS } from './silence.js';
import type { Diagnostics, Pose, Receipt } from './types.js';
import type { World } from './world.js';

const STILL = vec3();
const last = vec3();

/** One remote entity: sorts its snapshots, and keeps its pose. */
export class Entity {
  readonly pose = {
    position: vec3(),
    velocity: vec3(),
    rotation: quat(),
    angle: 0,
    status: 'live' as Pose['status'],
    data: undefined as unknown,
  };
  readonly history = new SnapshotHistory();
  readonly clock = new SenderClock();
  readonly drawing: Drawing;
  private readonly newest = createObservation();
  private readonly estimator = new Estimator();
  private readonly meter = new ErrorMeter();
  private readonly data = new DataQueue();
  private options: EntityOptions = {};
  private teleportTime = -Infinity;
  /** The draw time at which the newest snapshot took effect. */
  private changedAt = -Infinity;

  constructor(
    readonly id: string,
    private readonly world: World,
  ) {
    this.drawing = new Drawing(world, this.history, this.clock);
  }

  configure(options: EntityOptions, lastDrawTime: number): void {
    const { drawing, newest } = this;
    const isLive = this.history.length > 0;
    if (isLive) drawing.depart(Math.max(lastDrawTime, this.changedAt));
    this.options = options;
    this.history.declaredInterval = options.interval;
    const hasNewTracker = drawing.configure(options);
    if (!isLive) return;
    newest.teleport = true;
    if (hasNewTracker) drawing.tracker.observe(newest);
    drawing.rejoin(newest, false, this.estimator);
  }

  /** The time that a snapshot with none would get. */
  stamp(arrivedAt: number): number {
    const { history } = this;
    if (history.length === 0) return arrivedAt;
    const knowsRhythm = history.length > 3;
    const time = stampOnArrival(arrivedAt, history.time(0), history.interval, knowsRhythm);
    // Snapshots that arrive in a burst were made one interval apart, so those before this one are older than they seemed.
    if (knowsRhythm && arrivedAt - history.time(0) < history.interval / 8) history.spreadBefore(time);
    return time;
  }

  /** Whether a snapshot can be used, and whether it starts a new run of times. Only a stray leaves a mark. */
  screen(time: number, arrivedAt: number): Receipt | 'restart' {
    const { history, clock } = this;
    const transit = arrivedAt - time;
    if (history.length === 0) return 'restart';
    if (clock.isOwn && this.world.latency === undefined && isPlausible(2 * transit)) return 'restart';
    const verdict = clock.judge(transit, history.time(0) - time);
    if (verdict !== 'fits') return verdict === 'changed' ? 'restart' : verdict === 'ahead' ? 'invalid' : 'late';
    const index = history.indexAt(time);
    if (index < history.length && history.time(index) === time) return 'duplicate';
    return index === 0 ? 'accepted' : 'late';
  }

  /** Takes the newest snapshot, which takes effect at `drawTime`. */
  accept(observation: Observation, data: unknown, arrivedAt: number, drawTime: number, restarts: boolean): void {
    const { history, clock, drawing, meter, world } = this;
    const transit = arrivedAt - observation.time;
    const latency = world.latencyOf(this.id);
    if (restarts) {
      clock.restart(world.latency !== undefined || !isPlausible(transit), transit, arrivedAt, latency);
      this.data.flush();
    } else {
      const time = clock.at(drawTime);
      meter.note(time, drawing.depart(drawTime).position, time - history.time(0));
      clock.note(transit, arrivedAt, drawTime, latency);
      world.unwrap(observation.position, history.position(0, last));
    }

    observation.age = clock.at(drawTime) - observation.time;
    const jumped = observation.teleport || (!restarts && this.estimator.judgeJump(observation, history));
    observation.teleport = jumped || restarts;
    if (observation.teleport) {
      history.length = 0;
      meter.dropNotes();
      // What came just before a spawn still tells the velocity; what came before a teleport must not.
      this.teleportTime = jumped ? observation.time : -Infinity;
    } else if (this.options.sendsOnChange) this.fillPause(observation);

    this.estimator.complete(observation, history);
    history.insert(observation.time, observation.position, observation.velocity);
    meter.grade(history);
    this.data.add(observation.time, data);
    copyObservation(this.newest, observation);
    this.changedAt = drawTime;
    drawing.observe(observation);
    drawing.rejoin(observation, observation.teleport, this.estimator);
  }

  /** An overtaken snapshot never moves a prediction, but it fills a hole in the route and in an interpolation. */
  acceptLate(observation: Observation, data: unknown, drawTime: number): void {
    const { history, drawing } = this;
    const index = history.indexAt(observation.time);
    if (observation.time < Math.max(this.teleportTime, history.time(0) - FALL_MS)) return;
    this.world.unwrap(observation.position, history.position(index - 1, last));
    if (observation.teleport) {
      history.length = index;
      this.teleportTime = observation.time;
    }
    observation.late = true;
    observation.age = this.clock.at(drawTime) - observation.time;
    this.estimator.completeLate(observation, history);
    history.insert(observation.time, observation.position, observation.velocity);
    this.data.add(observation.time, data);
    drawing.tracker.observeLate?.(observation);
  }

  update(drawTime: number): void {
    const { pose, drawing } = this;
    const time = this.clock.at(drawTime);
    drawing.draw(drawTime, pose, pose.rotation);
    this.world.wrap(pose.position);
    this.options.constrain?.(pose.position, this.id);
    pose.angle = angleAbout(pose.rotation, this.world.up);
    pose.status = drawing.silence.isStale(time) ? 'stale' : 'live';
    pose.data = this.data.at(drawing.tracker.shownTime?.(time) ?? time);
  }

  diagnose(lastDrawTime: number): Diagnostics {
    const { tracker, predictor, silence } = this.drawing;
    const time = this.clock.at(Math.max(lastDrawTime, this.changedAt));
    return {
      age: time - this.history.time(0),
      error: this.meter.error,
      confidence: this.meter.confidence * silence.freshness(time),
      model: tracker.model ?? predictor.name,
    };
  }

  /** After a pause the entity set off one interval ago: it did not creep here all the while. */
  private fillPause({ time, position }: Observation): void {
    const { history } = this;
    const pause = time - history.time(0);
    if (pause <= QUIET_INTERVALS * history.interval) return;
    const unseenTravel = (length(history.velocity(0, last)) * pause) / 1000;
    const keptMoving = unseenTravel > 0 && distance(position, history.position(0, last)) > 0.7 * unseenTravel;
    if (keptMoving) return;
    history.position(0, last);
    history.length = 0;
    history.insert(time - history.interval, last, STILL);
  }
}
