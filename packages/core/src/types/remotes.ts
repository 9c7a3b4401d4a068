import type { Quat, RotationLike } from '../math/quaternion.js';
import type { Vec3, VectorLike } from '../math/vector.js';
import type { EntityOptions, InterpolatorEntityOptions } from './options.js';
import type { StrategyFix } from './predictor.js';
import type { Routes } from './routes.js';

/** `1` and `'1'` are the same entity. */
export type EntityId = string | number;

/** An entity's state as its sender knew it. Only `position` is needed: the rest is estimated. */
export interface Snapshot<Data = unknown> {
  /** `{ x, y, z? }`, or an array. */
  position: VectorLike;
  /** When it was true, in ms or the `timeUnit`: on the shared clock or, with `latency`, on the sender's. Default: one interval after the last. */
  time?: number;
  /** Per second. */
  velocity?: VectorLike;
  /** Per second squared. */
  acceleration?: VectorLike;
  /** A quaternion, or one angle about `up`. Euler angles are refused. */
  rotation?: RotationLike;
  /** Radians per second: a world-axis vector, or a number about `up`. */
  angularVelocity?: VectorLike | number;
  /** The entity jumped here: draw no path to it, and learn none. */
  teleport?: boolean;
  /** Set by a sender that runs `hybridStrategy()`. Pass it on as it is. */
  strategy?: StrategyFix;
  /** The entity that this one rides on. Position, rotation and velocity are then in its frame. Default: the world. */
  parent?: EntityId;
  /** Up to 64 numbers, such as health, that are smoothed on the pose's timeline. One that is left out stays as it was. */
  values?: Readonly<Record<string, number>>;
  /** The game's own state. It comes back on the pose when its time is drawn. */
  data?: Data;
}

/** What `receive` made of a snapshot. A `'late'` one was overtaken, or made before a teleport or a removal. */
export type Receipt = 'accepted' | 'late' | 'duplicate' | 'invalid';

/** What to draw. Each entity has one pose object, which `update` rewrites: copy what you keep. */
export interface Pose<Data = unknown> {
  /** In the world. */
  readonly position: Readonly<Vec3>;
  /** Of the drawn motion, per second. */
  readonly velocity: Readonly<Vec3>;
  /** A unit quaternion. */
  readonly rotation: Readonly<Quat>;
  /** The rotation about `up`, from −π to π. */
  readonly angle: number;
  /** `'stale'` once silence has outlasted the horizon. */
  readonly status: 'live' | 'stale';
  /** The snapshots' `values`, smoothed. */
  readonly values: Readonly<Record<string, number>>;
  /** That of the newest snapshot whose time has been drawn. */
  readonly data: Data | undefined;
}

/** A pose in the world that the game predicts itself. With no `values` or `data`, those of the snapshots are drawn. */
export type OverridingPose<Data = unknown> = Pick<
  Snapshot<Data>,
  'position' | 'rotation' | 'velocity' | 'values' | 'data'
>;

/** The options of `predictSpawn`. */
export interface PredictSpawnOptions {
  /**
   * How long to wait for the server's first snapshot, in ms. Under the round trip, a shot vanishes and comes back; too
   * high, and one that was refused in silence flies far. Default: 1,000.
   */
  timeout?: number;
}

/** Gives an entity's pose at a draw time, or undefined to hand it back to its snapshots. */
export type PoseSource<Data = unknown> = (drawTime: number) => OverridingPose<Data> | undefined;

/** How well an entity is being drawn. */
export interface Diagnostics {
  /** The draw time less the time of the newest snapshot, in ms. */
  age: number;
  /** The mean distance by which recent drawn positions missed the truth, as later snapshots showed. 0 until one has. */
  error: number;
  /** 1 when that error is nothing beside the distance covered unseen, and 0 when it is as large. Silence takes it to 0. */
  confidence: number;
  /** Route memory reports `'route'`, `'course'` or `'reckoning'`; other predictors, their name. */
  model: string;
}

/** A polyline in world space, for an adapter to draw. */
export interface DebugLine {
  /** What it shows. */
  kind: 'course' | 'route' | 'snapshots' | 'prediction';
  /** The entity, for `'snapshots'` and `'prediction'`. */
  id?: string;
  /** In order. */
  points: Vec3[];
}

/** The remote entities of one game world. */
export interface Remotes<Data = unknown> {
  /** Takes a snapshot that arrived at `arrivedAt` (ms). The first creates the entity. Never throws on network data. */
  receive(id: EntityId, snapshot: Snapshot<Data>, arrivedAt: number): Receipt;
  /** Moves every pose to `drawTime` (ms, on the clock of `arrivedAt`). Call it once a frame. */
  update(drawTime: number): void;
  /** The entity's pose, or undefined for an unknown id. */
  pose(id: EntityId): Pose<Data> | undefined;
  /**
   * The moment that the entity's pose shows, in the unit and on the clock of its snapshots, or undefined for an unknown id. Send
   * it with a shot, for lag compensation.
   */
  shownTime(id: EntityId): number | undefined;
  /**
   * Has an entity leave when `time`, on the clock of its snapshots, is drawn. With no time, it is as if one had come
   * with this call. Snapshots from after that time are a new life. Never throws on network data.
   */
  despawn(id: EntityId, time?: number): void;
  /**
   * Draws what the player has just fired or thrown, at once, under a new id. It is predicted from this snapshot until the
   * server's first of that id, and then becomes the server's with no jump. If the server refuses it, call `despawn`.
   */
  predictSpawn(id: EntityId, snapshot: Snapshot<Data>, options?: PredictSpawnOptions): void;
  /**
   * Draws an entity, which need not exist yet, from the game's own prediction instead of its snapshots. `undefined`
   * hands it back, or removes it if it has had none. Neither way jumps.
   */
  override(id: EntityId, source: PoseSource<Data> | undefined): void;
  /** Forgets an entity and its own options. A snapshot made before now does not bring it back. */
  remove(id: EntityId): void;
  /** The id of every entity, as a string. */
  ids(): string[];
  /** Removes every entity, and every entity's own options. The routes stay: `routes.clear()` forgets those. */
  clear(): void;
  /** Changes the given options for all entities, except where one has its own. `undefined` restores a default. */
  configure(options: EntityOptions): void;
  /** Changes the given options for one entity, which need not exist yet. `undefined` restores the shared one. */
  configure(id: EntityId, options: EntityOptions): void;
  /** How well the entity is being drawn, or undefined for an unknown id. */
  diagnostics(id: EntityId): Diagnostics | undefined;
  /** Lines that show what is known and predicted. They are made anew on each call: ask only for the kinds you draw. */
  debugLines(kinds?: readonly DebugLine['kind'][]): DebugLine[];
  /** The memory that these entities teach and follow. */
  readonly routes: Routes;
}

/** Remote entities that are only interpolated. They have the verbs of `Remotes`, but learn no routes and predict no spawns. */
export interface Interpolator<Data = unknown> extends Omit<Remotes<Data>, 'routes' | 'configure' | 'predictSpawn'> {
  /** Changes the given options for all entities, except where one has its own. `undefined` restores a default. */
  configure(options: InterpolatorEntityOptions): void;
  /** Changes the given options for one entity, which need not exist yet. `undefined` restores the shared one. */
  configure(id: EntityId, options: InterpolatorEntityOptions): void;
}
