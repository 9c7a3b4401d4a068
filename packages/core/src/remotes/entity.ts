import { leaveFrame, type Placement } from '../math/placement.js';
import { copyQuat, type Quat, quat } from '../math/quaternion.js';
import { addScaled } from '../math/vector.js';
import { type DrawTimeline, Instant } from '../timing/index.js';
import type { EntityOptions } from '../types/options.js';
import type { DebugLine, Diagnostics, PoseSource } from '../types/remotes.js';
import { Handover } from './handover.js';
import { Override } from './override.js';
import { MOST_ANCESTORS } from './parents.js';
import type { Playback, PlaybackContext } from './playback.js';
import { WritablePose } from './pose.js';
import type { Rider } from './rider.js';
import { Stream } from './stream.js';
import type { World } from './world.js';

/** What all the entities of one kernel share. */
export interface EntityContext {
  readonly world: World;
  find(id: string): Entity | undefined;
  createPlayback(context: PlaybackContext): Playback;
}

type Frame = Pick<DrawTimeline, 'drawTime'>;

const instant = new Instant();
const UNTURNED = quat();

/** One life of a remote entity, and its pose. That comes from its stream of snapshots, unless the game overrides it. */
export class Entity {
  readonly id: string;
  readonly pose = new WritablePose();
  readonly stream: Stream;
  /** False until there is a pose: a rider has none before its parent. */
  isPlaced = false;
  /** The draw time of the pose. */
  drawTime = -Infinity;
  #override: Override | undefined;
  #handover: Handover | undefined;
  #constrain: EntityOptions['constrain'];
  readonly #context: EntityContext;

  /** Snapshots from before `bornAt` belong to the id's last life. */
  constructor(id: string, context: EntityContext, bornAt: number) {
    this.id = id;
    this.#context = context;
    this.stream = new Stream(id, context, bornAt);
  }

  get isOverridden(): boolean {
    return this.#override !== undefined;
  }

  get frameRotation(): Quat {
    const { hasRotation, rider } = this.stream;
    if (hasRotation || this.isOverridden) return this.pose.rotation;
    return rider?.parent === undefined ? UNTURNED : rider.frame.rotation;
  }

  get parent(): string | undefined {
    return this.isOverridden ? undefined : this.stream.parent;
  }

  /** In the unit and on the clock of the entity's snapshots or, if they have no time, on that of arrivals. */
  get shownTime(): number {
    const { timeUnit } = this.#context.world;
    return this.isOverridden ? this.drawTime / timeUnit : this.stream.shownStamp(this.drawTime);
  }

  configure(options: EntityOptions, drawTime: number): void {
    this.#constrain = options.constrain;
    this.stream.configure(options, drawTime);
  }

  override(source: PoseSource | undefined): void {
    if (source === this.#override?.source) return;
    this.#override = source && new Override(source);
    this.#handover ??= new Handover();
    this.#handover.isDue = true;
  }

  /** `depth` counts the riders that are waiting for this pose. */
  update(frame: Frame, depth = 0): void {
    const { pose, stream } = this;
    const { position, rotation } = pose;
    const { up, wrapping } = this.#context.world;
    if (stream.rider) this.#handover ??= new Handover();
    if (this.isPlaced) this.#handover?.remember(pose, this.drawTime);
    instant.drawTime = this.drawTime = frame.drawTime;
    // An override still has the snapshots' values and data, unless it gives its own.
    if (!stream.isEmpty) stream.draw(instant, pose);
    if (this.#override?.draw(frame.drawTime, pose, up) === false) this.override(undefined);
    if (!this.#override) {
      if (stream.isEmpty) return;
      if (stream.rider && !this.#ride(stream.rider, frame, depth)) {
        this.#handover?.hold(pose);
        return;
      }
    }
    this.isPlaced = true;
    this.#handover?.apply(instant, pose, wrapping);
    const sine = rotation.x * up.x + rotation.y * up.y + rotation.z * up.z;
    pose.angle = 2 * Math.atan2(rotation.w < 0 ? -sine : sine, Math.abs(rotation.w));
    wrapping.wrap(position);
    this.#constrain?.(position, this.id);
  }

  /** Writes its frame, in that of its own parent, `ago` ms before its present at `drawTime`. */
  locate(drawTime: number, ago: number, out: Placement): void {
    const { position, velocity, rotation } = this.pose;
    if (this.isOverridden || this.stream.isEmpty) {
      addScaled(out.position, position, velocity, (drawTime - ago - this.drawTime) / 1000);
      copyQuat(out.rotation, rotation);
    } else this.stream.locate(drawTime, ago, out);
    if (!this.isOverridden && !this.stream.hasRotation) copyQuat(out.rotation, UNTURNED);
  }

  diagnose(): Diagnostics | undefined {
    return this.stream.isEmpty ? undefined : this.stream.diagnose(this.drawTime, this.pose);
  }

  debugLines(kind: DebugLine['kind']): DebugLine[] {
    const { rider, isEmpty } = this.stream;
    const points = isEmpty ? undefined : this.stream.trace(kind, this.drawTime);
    if (!points) return [];
    if (rider?.parent !== undefined)
      for (const position of points) leaveFrame({ position, rotation: quat() }, rider.frame);
    return [{ kind, id: this.id, points }];
  }

  /** Takes the pose from its parent's frame into the world. Returns false if that frame is unknown. */
  #ride(rider: Rider, frame: Frame, depth: number): boolean {
    const handover = this.#handover as Handover;
    const change = rider.advance(instant);
    if (change) handover.isDue = !change.isTeleport;
    if (rider.parent === undefined) return true;
    const parent = this.#context.find(rider.parent);
    if (parent && parent.drawTime !== frame.drawTime && depth < MOST_ANCESTORS) parent.update(frame, depth + 1);
    const isNewParent = rider.follow(instant, parent?.isPlaced ? parent : undefined);
    if (isNewParent && !change) handover.isDue = true;
    return rider.carry(this.pose);
  }
}
