import {
  A_BOOLEAN,
  A_DURATION,
  A_FUNCTION,
  A_POSITIVE_NUMBER,
  isNumber,
  isObject,
  type Rule,
  readVector,
} from '../check.js';
import type { Convergence } from '../convergence/convergence.js';
import type { Course } from '../course/course.js';
import { length, normalize, type Vec3, type VectorLike, vec3 } from '../math/vector.js';
import type { Predictor } from '../predictors/predictor.js';
import { isRoutes, type Routes } from '../routes/routes.js';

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
   * The silence, in ms, after which an entity eases to rest and is stale. Too low, and it halts in every stall; too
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
  /** The lowest and highest coordinate on each axis along which the world wraps round, such as `{ x: [0, 800] }`. */
  wrap?: { [Axis in keyof Vec3]?: readonly [number, number] };
  /** A route memory to share, or one with another capacity. Default: a new, empty one. */
  routes?: Routes;
  /** Receives each warning, once per cause. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

const hasMethod = (value: unknown, name: string): boolean => isObject(value) && typeof value[name] === 'function';

function isDirection(value: unknown): boolean {
  const vector = vec3();
  return readVector(vector, value) && normalize(vector, vector) > 0 && length(vector) > 0;
}

const isRange = ([axis, range]: [string, unknown]): boolean =>
  /^[xyz]$/.test(axis) &&
  (range === undefined || (Array.isArray(range) && range.length === 2 && range.every(isNumber) && range[0] < range[1]));

const A_DIRECTION: Rule = [isDirection, 'a vector that is not zero'];

export const ENTITY_RULES: Record<keyof EntityOptions, Rule> = {
  predictor: [
    (value) => value === false || hasMethod(value, 'createTracker'),
    'false or a predictor like routeMemory()',
  ],
  convergence: [(value) => value === false || hasMethod(value, 'createBlend'), 'false or a convergence like spring()'],
  course: [(value) => value === false || hasMethod(value, 'project'), 'false or a course from createCourse()'],
  delay: [(value) => value === 'auto' || A_DURATION[0](value), `${A_DURATION[1]}, or 'auto'`],
  horizon: [(value) => typeof value === 'number' && value >= 0, 'a number of ms, 0 or more, or Infinity'],
  heartbeat: A_POSITIVE_NUMBER,
  interval: A_POSITIVE_NUMBER,
  sendsOnChange: A_BOOLEAN,
  faceTravel: A_BOOLEAN,
  constrain: A_FUNCTION,
};

export const REMOTES_RULES: Record<keyof RemotesOptions, Rule> = {
  ...ENTITY_RULES,
  up: A_DIRECTION,
  forward: A_DIRECTION,
  latency: [(value) => A_DURATION[0](value) || A_FUNCTION[0](value), `${A_DURATION[1]}, or a function of the id`],
  wrap: [
    (value) => isObject(value) && !Array.isArray(value) && Object.entries(value).every(isRange),
    'ranges by axis, like { x: [0, 800] }',
  ],
  routes: [isRoutes, 'a route memory from createRoutes()'],
  onWarning: A_FUNCTION,
};
