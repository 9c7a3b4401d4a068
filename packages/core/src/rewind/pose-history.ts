import { A_POSITIVE_NUMBER, A_VECTOR, checkOptions, demand, demandVector, isNumber, readRotation } from '../check.js';
import { leaveFrame } from '../math/placement.js';
import { type Quat, quat, type RotationLike, turnBetween, turnBy } from '../math/quaternion.js';
import { clamp } from '../math/scalar.js';
import { lerp, normalize, type Vec3, type VectorLike, vec3 } from '../math/vector.js';
import { Wrapping } from '../math/wrapping.js';
import { WORLD_RULES } from '../remotes/options.js';
import { isId } from '../remotes/validate.js';
import type { RemotesOptions } from '../types/options.js';
import type { EntityId } from '../types/remotes.js';

/** The options of `createPoseHistory`. */
export interface PoseHistoryOptions {
  /**
   * The furthest that anything is rewound, in ms. Default: 500. Too low, and players on slow links must lead their
   * shots; too high, and their targets are hit long after reaching cover.
   */
  duration?: number;
  /**
   * The most poses kept for an entity. Below `duration` times the tick rate, it shortens the rewind. Default: enough
   * for `duration` at 500 ticks a second, and at least 256.
   */
  capacity?: number;
  /** The axis of a rotation that is given as one angle. Default: +y. */
  up?: VectorLike;
  /** The ranges along which the world wraps round, as for `createRemotes`. Default: none. */
  wrap?: RemotesOptions['wrap'];
}

/** An entity's true pose. A snapshot with a time will do. */
export interface RecordedPose<Data = unknown> {
  /** In ms on the server's clock. */
  time: number;
  /** In the world, or in the frame of `parent`. */
  position: VectorLike;
  /** A quaternion, or one angle about `up`. Default: unrotated. */
  rotation?: RotationLike;
  /** The entity in whose frame the position and rotation are. Record that one first in each tick. Default: the world. */
  parent?: EntityId;
  /** The entity jumped here, so it was never between this pose and the last. */
  teleport?: boolean;
  /** The game's own, such as a stance that changes the hit box. It is kept as it is, not copied. */
  data?: Data;
}

/** An entity as it was. */
export interface RewoundPose<Data = unknown> {
  /** The time asked for, held within the history. */
  time: number;
  /** In the world. */
  position: Vec3;
  /** A unit quaternion. */
  rotation: Quat;
  /** Of the last pose at or before `time`. */
  data: Data | undefined;
}

/** When a client acted, and how far behind that it saw the world. All in ms, on the server's clock. */
export interface ClientView {
  /** When the action reached the server. */
  arrivedAt: number;
  /** That client's round trip, as the server measured it. */
  roundTrip: number;
  /** How far behind the shared clock the client draws others. Negative if it draws ahead. Default: 0. */
  delay?: number;
  /** The draw time that the client reports. It is more exact, and is believed within `tolerance` of the estimate. */
  claimed?: number;
  /** Default: 100. Too low, and jitter costs honest players hits; too high, and a cheat can choose its moment. */
  tolerance?: number;
}

/** The recent poses of a server's entities, for lag compensation. */
export interface PoseHistory<Data = unknown> {
  /** Call it each tick for each entity. Returns false, and keeps nothing, unless the pose is that entity's newest. */
  record(id: EntityId, pose: RecordedPose<Data>): boolean;
  /** Where an entity was. Undefined if it is unknown, or was not alive then. It never extrapolates. */
  at(id: EntityId, time: number): RewoundPose<Data> | undefined;
  /** Every entity as it was, by id. The present is not touched, so there is nothing to restore. */
  rewind(time: number): Map<string, RewoundPose<Data>>;
  /** Ends an entity's life at `time`. It can still be rewound to before that. Recording it again starts a new life. */
  despawn(id: EntityId, time: number): void;
  /** Forgets an entity, and its past. */
  remove(id: EntityId): void;
  /** Forgets every entity. */
  clear(): void;
}

interface Trail<Data> {
  bornAt: number;
  /** Oldest first. The last of a life has the time of its end. */
  poses: (RewoundPose<Data> & { teleport: boolean; diedAt?: number })[];
}

/**
 * The instant that a client had on screen when it acted. A claim that is no number is ignored, as it is network data.
 *
 * @example
 * const seenAt = viewTime({ arrivedAt: 5000, roundTrip: 120, delay: 100 }); // 4840
 */
export function viewTime({ arrivedAt, roundTrip, delay = 0, claimed, tolerance = 100 }: ClientView): number {
  for (const [name, value] of Object.entries({ arrivedAt, roundTrip, delay, tolerance })) {
    demand(isNumber(value), `the view's ${name}`, 'a finite number of ms', value);
  }
  const estimate = arrivedAt - roundTrip / 2 - delay;
  return isNumber(claimed) ? clamp(claimed, estimate - tolerance, estimate + tolerance) : estimate;
}

/**
 * A server's recent poses, for testing a hit against the world as the shooter saw it.
 *
 * @example
 * const history = createPoseHistory();
 * history.record('ann', { time: 1000, position: [3, 0, 40] }); // in each tick
 * const targets = history.rewind(viewTime({ arrivedAt: 1100, roundTrip: 120 })); // for each shot
 */
export function createPoseHistory<Data = unknown>(options: PoseHistoryOptions = {}): PoseHistory<Data> {
  checkOptions('createPoseHistory', options, {
    duration: A_POSITIVE_NUMBER,
    capacity: [(value) => Number.isInteger(value) && (value as number) >= 2, 'a whole number, 2 or more'],
    up: A_VECTOR,
    wrap: WORLD_RULES.wrap,
  });
  const { duration = 500, capacity = Math.max(256, duration / 2) } = options;
  const wrapping = new Wrapping(options.wrap);
  const up = demandVector('up', options.up ?? [0, 1, 0]);
  demand(normalize(up, up) > 0, 'the option "up" of createPoseHistory', 'a direction', options.up);
  const trails = new Map<string, Trail<Data>>();
  /** By id, the entities that are dead now, and since when. */
  const dead = new Map<string, number>();
  const turn = vec3();

  function at(id: EntityId, asked: number): RewoundPose<Data> | undefined {
    demand(isNumber(asked), 'the time to rewind to', 'a finite number of ms', asked);
    const trail = trails.get(String(id));
    if (!trail) return undefined;
    const { poses, bornAt } = trail;
    // Each entity has its own present, so that a wrong time for one cannot touch the others.
    const newest = poses[poses.length - 1].time;
    const allowed = clamp(asked, newest - duration, newest);
    if (allowed < bornAt) return undefined;
    const time = Math.max(allowed, poses[0].time);
    let index = poses.length - 1;
    while (poses[index].time > time) index--;
    const [from, to = from] = [poses[index], poses[index + 1]];
    if (Math.max(asked, time) >= (from.diedAt ?? Infinity)) return undefined;
    const share =
      to === from || to.teleport || from.diedAt !== undefined ? 0 : (time - from.time) / (to.time - from.time);
    const rotation = turnBy(quat(), from.rotation, turnBetween(turn, from.rotation, to.rotation), share);
    const position = { ...to.position };
    wrapping.unwrap(position, from.position);
    wrapping.wrap(lerp(position, from.position, position, share));
    return { time, position, rotation, data: from.data };
  }

  /** Drops the dead that no rewind from `now` can reach. */
  function forgetDead(now: number): void {
    for (const [id, diedAt] of dead) if (diedAt < now - duration) remove(id);
  }

  function remove(id: EntityId): void {
    trails.delete(String(id));
    dead.delete(String(id));
  }

  return {
    record(id: EntityId, pose: RecordedPose<Data>): boolean {
      const { time, teleport = false, data } = pose;
      demand(isNumber(time), "a pose's time", 'a finite number of ms', time);
      const position = demandVector("a pose's position", pose.position);
      const rotation = quat();
      demand(
        readRotation(rotation, pose.rotation ?? 0, up),
        "a pose's rotation",
        'a quaternion or an angle',
        pose.rotation,
      );
      if (isId(pose.parent) && pose.parent !== '') {
        const frame = at(pose.parent, time);
        demand(frame?.time === time, "a pose's parent", 'an entity that is already recorded at that time', pose.parent);
        leaveFrame({ position, rotation }, frame);
      }
      const trail = trails.get(String(id)) ?? { bornAt: time, poses: [] };
      const { poses } = trail;
      if (poses.length > 0 && time <= poses[poses.length - 1].time) return false;
      // One entity's wild time must not bury the others.
      const isSteady = poses.length > 0 && time - poses[poses.length - 1].time < duration;
      trails.set(String(id), trail);
      dead.delete(String(id));
      if (isSteady) forgetDead(time);
      poses.push({ time, position, rotation, teleport, data });
      // One pose from before the limit stays, to interpolate from.
      while (poses.length > capacity || poses[1]?.time <= time - duration) poses.shift();
      return true;
    },
    at,
    rewind(time: number): Map<string, RewoundPose<Data>> {
      const world = new Map<string, RewoundPose<Data>>();
      for (const id of trails.keys()) {
        const pose = at(id, time);
        if (pose) world.set(id, pose);
      }
      return world;
    },
    despawn(id: EntityId, time: number): void {
      demand(isNumber(time), 'the time of a despawn', 'a finite number of ms', time);
      const last = trails.get(String(id))?.poses.at(-1);
      if (!last) return;
      last.diedAt = time;
      dead.set(String(id), time);
    },
    remove,
    clear(): void {
      trails.clear();
      dead.clear();
    },
  };
}
