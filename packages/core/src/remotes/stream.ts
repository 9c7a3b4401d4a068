import { show } from '../check.js';
import type { Placement } from '../math/placement.js';
import { subtract, vec3 } from '../math/vector.js';
import { type DrawTimeline, Instant, SenderTiming, UnitCheck } from '../timing/index.js';
import type { EntityOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';
import type { DebugLine, Diagnostics, Receipt, Snapshot } from '../types/remotes.js';
import { DataQueue } from './data-queue.js';
import { createObservation } from './observation.js';
import { changeFrame, type FindAncestor } from './parents.js';
import type { Playback, PlaybackContext } from './playback.js';
import { setValues, type WritablePose } from './pose.js';
import { Rider } from './rider.js';
import { TeleportDetector } from './teleport-detector.js';
import { Values } from './values.js';
import type { World } from './world.js';

/** A snapshot that is later than this, in ms, is of no more use. */
const LATEST_MS = 10_000;
/** A snapshot that is more than this many intervals old does not lead into a new frame. */
const LEAD_IN_INTERVALS = 3;
/** A parent that is missing for this many ms is not just late. */
const LONGEST_ORPHAN_MS = 3000;
/** Two snapshots cannot share a time. */
const INSTANT_MS = 0.01;

interface StreamContext {
  readonly world: World;
  find: FindAncestor;
  createPlayback(context: PlaybackContext): Playback;
}

const instant = new Instant();
const leadIn = createObservation();
const step = vec3();

/** One entity's valid snapshots, on their way through timing to its playback. */
export class Stream {
  readonly timing = new SenderTiming();
  readonly playback: Playback;
  /** On the timeline: the first snapshot, and the moment that was last drawn. */
  firstTime = Number.NaN;
  shownTime = Number.NaN;
  /** How old the newest snapshot was when it took effect, in ms. */
  arrivalAge = 0;
  isEmpty = true;
  hasRotation = false;
  /** That of the newest snapshot. */
  parent: string | undefined;
  #parentSince = 0;
  /** Each of these is absent until a snapshot needs it. */
  rider: Rider | undefined;
  #data: DataQueue | undefined;
  #values: Values | undefined;
  readonly #id: string;
  readonly #context: StreamContext;
  readonly #units = new UnitCheck();
  readonly #teleports = new TeleportDetector();

  constructor(id: string, context: StreamContext, bornAt: number) {
    this.#id = id;
    this.#context = context;
    this.#teleports.teleportTime = bornAt;
    this.playback = context.createPlayback({
      id,
      world: context.world,
      timing: this.timing,
      teleports: this.#teleports,
    });
  }

  configure(options: EntityOptions, drawTime: number): void {
    this.timing.options = options;
    this.playback.configure(options, drawTime);
  }

  receive(observation: Observation, { data, values }: Snapshot, arrivedAt: number, timeline: DrawTimeline): Receipt {
    const { timing, playback, isEmpty } = this;
    const { world } = this.#context;
    const latency = world.latencyOf(this.#id) ?? playback.assumedLatency;
    const receipt = timing.screen(observation.time, arrivedAt, latency !== undefined);
    if (receipt === 'invalid' || receipt === 'duplicate') return receipt;
    const drawTime = timeline.arrive(arrivedAt);
    if (!isEmpty && observation.parent === this.parent)
      world.wrapping.unwrap(observation.position, this.#teleports.position);
    if (receipt === 'accepted') this.#accept(observation, arrivedAt, drawTime, latency);
    else if (!this.#acceptLate(observation, drawTime)) return receipt;
    if (data !== undefined) {
      this.#data ??= new DataQueue();
      this.#data.add(observation.time, data, isEmpty);
    }
    if (typeof values === 'object' && values) {
      this.#values ??= new Values();
      const ms = observation.teleport ? 0 : timing.interval;
      this.#values.add(values, observation.time, playback.shownAt(drawTime), ms);
    }
    return receipt;
  }

  /** Writes the pose at the instant's `drawTime`, in the frame of the parent that the entity had then. */
  draw(at: Instant, pose: WritablePose): void {
    this.playback.draw(at, pose);
    this.shownTime = at.shownTime;
    if (this.#data) pose.data = this.#data.at(at);
    if (this.#values) setValues(pose, this.#values.at(at));
  }

  /** The moment that was shown at `drawTime`, as the game counts it. */
  shownStamp(drawTime: number): number {
    const { timing, shownTime } = this;
    if (timing.mode === 'untimed') return drawTime + shownTime - timing.timeAt(drawTime);
    return (shownTime - timing.epoch) / this.#context.world.timeUnit;
  }

  locate(drawTime: number, ago: number, out: Placement): void {
    this.playback.locate(this.timing.timeAt(drawTime) - ago, out);
  }

  diagnose(drawTime: number, pose: WritablePose): Diagnostics {
    const quality = this.playback.diagnose(this.#read(drawTime), pose);
    return { age: instant.senderTime - this.timing.cadence.newest, ...quality };
  }

  trace(kind: DebugLine['kind'], drawTime: number): DebugLine['points'] | undefined {
    return this.playback.trace(kind, this.#read(drawTime));
  }

  #read(drawTime: number): Instant {
    instant.drawTime = drawTime;
    this.timing.clock.read(instant);
    return instant;
  }

  #accept(observation: Observation, arrivedAt: number, drawTime: number, latency: number | undefined): void {
    const { timing, playback } = this;
    const lastTime = timing.cadence.newest;
    const isSameFrame = observation.parent === this.parent;
    const unit = this.#units.observe(observation.time, arrivedAt);
    if (unit)
      this.#context.world.warn('unit', `"time" seems to count ${unit}. Set the "timeUnit" option to the ms in one.`);
    playback.capturePose?.(drawTime);
    subtract(step, observation.position, isSameFrame ? this.#teleports.position : observation.position);
    timing.place(observation, step, arrivedAt, drawTime, latency);
    if (this.isEmpty) this.firstTime = observation.time;
    this.isEmpty = false;
    this.arrivalAge = observation.age;
    this.hasRotation ||= observation.sent.rotation;
    if (!isSameFrame) this.#changeParent(observation, lastTime, drawTime);
    else if (this.parent !== undefined) this.#checkParent(this.parent, observation.time);
    this.#teleports.observe(observation, timing.interval);
    playback.observe(observation, drawTime);
  }

  /**
   * To the playback, a new frame is a teleport. So that the motion runs on through it, the teleport is to the last
   * snapshot, as seen in the new frame.
   */
  #changeParent(observation: Observation, lastTime: number, drawTime: number): void {
    const { time, age, teleport, parent } = observation;
    const { timing, playback } = this;
    const gap = time - lastTime;
    let leadsIn = !teleport && !observation.clockShift && gap < LEAD_IN_INTERVALS * timing.interval;
    if (leadsIn) {
      playback.locate(lastTime, leadIn);
      leadsIn = changeFrame(leadIn, [this.parent, parent], this.#context, drawTime, age + gap);
      if (parent === undefined) this.#context.world.wrapping.unwrap(leadIn.position, observation.position);
    }
    this.parent = parent;
    this.#parentSince = time;
    this.rider ??= new Rider();
    this.rider.change(leadsIn ? lastTime + INSTANT_MS : lastTime === -Infinity ? lastTime : time, parent, teleport);
    observation.teleport = !leadsIn;
    if (!leadsIn) return;
    Object.assign(leadIn, { time: lastTime + INSTANT_MS, age: age + gap - INSTANT_MS, teleport: true, parent });
    leadIn.sent.rotation = this.hasRotation;
    this.#teleports.observe(leadIn, timing.interval);
    playback.observe(leadIn, drawTime);
    playback.capturePose?.(drawTime);
  }

  #checkParent(parent: string, time: number): void {
    if (time - this.#parentSince < LONGEST_ORPHAN_MS || this.#context.find(parent)) return;
    this.#context.world.warn('orphan', `${show(this.#id)} rides on ${show(parent)}, which is no entity.`);
  }

  /** An overtaken snapshot can fill a hole. Returns whether it was of use. */
  #acceptLate(observation: Observation, drawTime: number): boolean {
    const { timing } = this;
    const teleports = this.#teleports;
    const time = observation.time + timing.epoch;
    const oldest = Math.max(teleports.teleportTime, timing.cadence.newest - LATEST_MS);
    if (time < oldest || observation.parent !== this.parent) return false;
    if (observation.teleport) teleports.teleportTime = time;
    timing.cadence.add(time);
    observation.time = time;
    observation.age = timing.timeAt(drawTime) - time;
    observation.late = true;
    this.playback.observeLate(observation, drawTime);
    return true;
  }
}
