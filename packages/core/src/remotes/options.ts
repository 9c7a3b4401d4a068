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
import { length, normalize, vec3 } from '../math/vector.js';
import { isRoutes } from '../predictors/route-memory/store/routes.js';
import type { EntityOptions, RemotesOptions } from '../types/options.js';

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
