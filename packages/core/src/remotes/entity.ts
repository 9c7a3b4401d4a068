import { quat } from '../math/quaternion.js';
import { ownShape } from '../math/shape.js';
import { distance, vec3 } from '../math/vector.js';
import { type DrawTimeline, Instant, SenderTiming, UnitCheck } from '../timing/index.js';
import type { EntityOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';
import type { DebugLine, Diagnostics, Receipt } from '../types/remotes.js';
import { DataQueue } from './data-queue.js';
import type { DrawnPose, Playback, PlaybackContext } from './playback.js';
import { TeleportDetector } from './teleport-detector.js';
import type { Tombstone } from './tombstones.js';
import type { World } from './world.js';

/** A snapshot that is later than this, in ms, is of no more use. */
const LATEST_MS = 10_000;

interface WritablePose extends DrawnPose {
  angle: number;
  data: unknown;
}

const WritablePose = /* @__PURE__ */ ownShape(function (this: WritablePose): void {
  this.position = vec3();
  this.velocity = vec3();
  this.rotation = quat();
  this.angle = 0;
  this.status = 'live';
  this.data = undefined;
});

const instant = new Instant();

/** One remote entity: takes its valid snapshots through timing to its playback, and keeps its pose. */
export class Entity {
  readonly pose = new WritablePose();
  /** The draw time of the pose, and the moment on the timeline that it shows. */
  #drawTime = -Infinity;
  #shownTime = Number.NaN;
  #constrain: EntityOptions['constrain'];
  #data: DataQueue | undefined;
  readonly #id: string;
  readonly #world: World;
  readonly #timing = new SenderTiming();
  readonly #units = new UnitCheck();
  readonly #teleports = new TeleportDetector();
  readonly #playback: Playback;

  /** Snapshots from before `bornAt` belong to the id's last life. */
  constructor(id: string, world: World, bornAt: number, createPlayback: (context: PlaybackContext) => Playback) {
    this.#id = id;
    this.#world = world;
    this.#teleports.teleportTime = bornAt;
    this.#playback = createPlayback({ id, world, timing: this.#timing, teleports: this.#teleports });
  }

  /** In the unit and on the clock of the entity's snapshots or, if they have no time, on that of arrivals. */
  get shownTime(): number {
    const timing = this.#timing;
    if (timing.counter) return this.#drawTime + this.#shownTime - timing.timeAt(this.#drawTime);
    return (this.#shownTime - timing.epoch) / this.#world.timeUnit;
  }

  configure(options: EntityOptions, drawTime: number): void {
    this.#constrain = options.constrain;
    this.#timing.options = options;
    this.#playback.configure(options, drawTime);
  }

  receive(observation: Observation, data: unknown, arrivedAt: number, timeline: DrawTimeline): Receipt {
    const latency = this.#world.latencyOf(this.#id) ?? this.#playback.assumedLatency;
    const receipt = this.#timing.screen(observation.time, arrivedAt, latency !== undefined);
    if (receipt === 'invalid' || receipt === 'duplicate') return receipt;
    const drawTime = timeline.arrive(arrivedAt);
    const isSpawn = this.#timing.cadence.newest === -Infinity;
    if (!isSpawn) this.#world.wrapping.unwrap(observation.position, this.#teleports.position);
    if (receipt === 'accepted') this.#accept(observation, arrivedAt, drawTime, latency);
    else if (!this.#acceptLate(observation, drawTime)) return receipt;
    if (data !== undefined) {
      this.#data ??= new DataQueue();
      this.#data.add(observation.time, data, isSpawn);
    }
    if (isSpawn) this.update({ drawTime });
    return receipt;
  }

  update({ drawTime }: Pick<DrawTimeline, 'drawTime'>): void {
    const { pose } = this;
    const { position, rotation } = pose;
    const { up, wrapping } = this.#world;
    instant.drawTime = this.#drawTime = drawTime;
    this.#playback.draw(instant, pose);
    this.#shownTime = instant.shownTime;
    const sine = rotation.x * up.x + rotation.y * up.y + rotation.z * up.z;
    pose.angle = 2 * Math.atan2(rotation.w < 0 ? -sine : sine, Math.abs(rotation.w));
    if (this.#data) pose.data = this.#data.at(instant);
    wrapping.wrap(position);
    this.#constrain?.(position, this.#id);
  }

  /** What to remember of it, if it is removed at `now` on the clock of arrivals. */
  tombstone(now: number): Tombstone {
    const { counter, fit, cadence, epoch, arrivedAt } = this.#timing;
    const present = this.#timing.timeAt(now);
    const earliest = cadence.newest + now - arrivedAt;
    // A snapshot with no time is judged by its arrival.
    const origin = counter ? earliest - now : epoch;
    return [Math.max(present, cadence.newest) - origin, earliest - origin, !fit, now];
  }

  diagnose(): Diagnostics {
    const quality = this.#playback.diagnose(this.#lastInstant(), this.pose);
    return { age: instant.senderTime - this.#timing.cadence.newest, ...quality };
  }

  debugLines(kind: DebugLine['kind']): DebugLine[] {
    const points = this.#playback.trace(kind, this.#lastInstant());
    return points ? [{ kind, id: this.#id, points }] : [];
  }

  #lastInstant(): Instant {
    instant.drawTime = this.#drawTime;
    this.#timing.clock.read(instant);
    return instant;
  }

  #accept(observation: Observation, arrivedAt: number, drawTime: number, latency: number | undefined): void {
    const timing = this.#timing;
    const unit = this.#units.observe(observation.time, arrivedAt);
    if (unit) this.#world.warn('unit', `"time" seems to count ${unit}. Set the "timeUnit" option to the ms in one.`);
    this.#playback.capturePose?.(drawTime);
    timing.place(observation, distance(observation.position, this.#teleports.position), arrivedAt, drawTime, latency);
    this.#teleports.observe(observation, timing.interval);
    this.#playback.observe(observation, drawTime);
  }

  /** An overtaken snapshot can fill a hole. Returns whether it was of use. */
  #acceptLate(observation: Observation, drawTime: number): boolean {
    const timing = this.#timing;
    const teleports = this.#teleports;
    const time = observation.time + timing.epoch;
    if (time < Math.max(teleports.teleportTime, timing.cadence.newest - LATEST_MS)) return false;
    if (observation.teleport) teleports.teleportTime = time;
    timing.cadence.add(time);
    observation.time = time;
    observation.age = timing.timeAt(drawTime) - time;
    observation.late = true;
    this.#playback.observeLate(observation, drawTime);
    return true;
  }
}
