import type { Vec3, VectorLike } from '../math/vector.js';
import type { Convergence } from './convergence.js';
import type { Course } from './course.js';
import type { Predictor } from './predictor.js';
import type { Routes } from './routes.js';

/** The options that can differ from one entity to the next, and change while the game runs. */
export interface EntityOptions {
  /** How to tell where the entity is. `false` takes it to be at its last snapshot. Default: `routeMemory()`. */
  predictor?: Predictor | false;
  /** How to hide corrections. `false` draws the raw prediction. Default: the predictor's choice, which for `routeMemory()` is `adaptive()`. */
  convergence?: Convergence | false;
  /**
   * How far behind the present to draw, in ms: one dial from prediction to interpolation. `'auto'` draws at about the
   * age at which snapshots arrive. Too low, and abrupt movers overshoot; too high, and they trail. A predictor that
   * draws the past by itself, as `interpolation()` does, ignores it. Default: 0.
   */
  delay?: number | 'auto';
  /**
   * The track. It guides the first lap, before any route is known; with widths, predictions stay on it. `false` takes
   * one entity off a shared course. Default: none.
   */
  course?: Course | false;
  /**
   * The ms with no updates after which an entity eases to rest and is stale. Too low, and it halts in every lag spike; too
   * high, and one that left drives on. Default: about 12 s on a known route, 4 s on a course, and else 1.5 s.
   */
  horizon?: number;
  /** The longest that the sender stays silent, in ms. The default horizon is never under it. Default: unknown. */
  heartbeat?: number;
  /**
   * The usual time between snapshots, in ms. Too low, and gaps are taken for stops; too high, and stops are seen
   * late. Default: measured, starting from 100.
   */
  interval?: number;
  /** The sender is silent while the entity is still, so silence means "stopped at the last position". Default: false. */
  sendsOnChange?: boolean;
  /** Turns an entity whose snapshots have no rotation to face the way it moves. Default: true. */
  faceTravel?: boolean;
  /**
   * The game's walls, so that a stop or a bounce is foreseen. It is called for each step of a forecast, and corrects
   * `to` and `velocity` in place. A rider's forecast is not in the world, and does without. Default: none.
   */
  collide?: (from: Readonly<Vec3>, to: Vec3, velocity: Vec3, id: string) => void;
  /** Moves a position, in place, out of the game's walls before it is drawn. It runs for each entity in each frame. */
  constrain?: (position: Vec3, id: string) => void;
}

/** The options of `createRemotes`: those that each entity starts with, and those of the world as a whole. */
export interface RemotesOptions extends EntityOptions {
  /** The axis of single angles and of headings. Default: +y. */
  up?: VectorLike;
  /** The way an unrotated entity faces. Default: +z, as in glTF; or +x when `up` is along z. */
  forward?: VectorLike;
  /**
   * For games with no shared clock: the one-way delay from sender to here, in ms. With it, `time` may be on each
   * sender's own clock, or absent. Too low, and entities trail; too high, and they run ahead.
   */
  latency?: number | ((id: string) => number);
  /** The ms in one unit of a snapshot's `time`: 1000 for seconds, or 1000 / 60 for ticks at 60 Hz. Default: 1. */
  timeUnit?: number;
  /** The ms that a snapshot's velocity, acceleration and spin are per, such as 1000 / 60 for a tick. Default: 1000. */
  velocityUnit?: number;
  /** The lowest and highest coordinate on each axis along which the world wraps round, such as `{ x: [0, 800] }`. */
  wrap?: { [Axis in keyof Vec3]?: readonly [lowest: number, highest: number] };
  /** A route memory to share, or one with another capacity. Default: a new, empty one. */
  routes?: Routes;
  /** Called from `update`, when an entity's first moment is drawn. Its pose is ready. */
  onSpawn?: (id: string) => void;
  /** Called from `update`, when the time given to `despawn` is drawn, and at once by `remove`. Its last pose can be read. */
  onDespawn?: (id: string) => void;
  /** Receives each warning, once per cause. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

/** The options of an interpolator that can differ from one entity to the next, and change while the game runs. */
export interface InterpolatorEntityOptions
  extends Pick<EntityOptions, 'horizon' | 'heartbeat' | 'interval' | 'sendsOnChange' | 'constrain'> {
  /**
   * How far behind the present to draw, in ms. It must cover latency, jitter and one interval: too low, and entities
   * halt between snapshots; too high, and they trail. Default: `'auto'`, the least that the link has lately needed.
   */
  delay?: number | 'auto';
}

/** The options of `createInterpolator`: those that each entity starts with, and those of the world as a whole. */
export interface InterpolatorOptions
  extends InterpolatorEntityOptions,
    Omit<RemotesOptions, keyof EntityOptions | 'routes'> {}
