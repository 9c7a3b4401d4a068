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
import type { InterpolatorEntityOptions, InterpolatorOptions } from '../types/options.js';

function isDirection(value: unknown): boolean {
  const vector = vec3();
  return readVector(vector, value) && normalize(vector, vector) > 0 && length(vector) > 0;
}

const isRange = ([axis, range]: [string, unknown]): boolean =>
  /^[xyz]$/.test(axis) &&
  (range === undefined || (Array.isArray(range) && range.length === 2 && range.every(isNumber) && range[0] < range[1]));

const A_DIRECTION: Rule = [isDirection, 'a vector that is not zero'];

/** The options that every kind of remotes takes: for each entity, and with those of the world. */
export const BASIC_ENTITY_RULES: Record<keyof InterpolatorEntityOptions, Rule> = {
  delay: [(value) => value === 'auto' || A_DURATION[0](value), "a number of ms, 0 or more, or 'auto'"],
  horizon: [(value) => typeof value === 'number' && value >= 0, 'a number of ms, 0 or more, or Infinity'],
  heartbeat: A_POSITIVE_NUMBER,
  interval: A_POSITIVE_NUMBER,
  sendsOnChange: A_BOOLEAN,
  constrain: A_FUNCTION,
};

export const WORLD_RULES: Record<Exclude<keyof InterpolatorOptions, keyof InterpolatorEntityOptions>, Rule> = {
  up: A_DIRECTION,
  forward: A_DIRECTION,
  latency: [(value) => A_DURATION[0](value) || A_FUNCTION[0](value), 'a number of ms, 0 or more, or a function'],
  timeUnit: A_POSITIVE_NUMBER,
  velocityUnit: A_POSITIVE_NUMBER,
  wrap: [
    (value) => isObject(value) && !Array.isArray(value) && Object.entries(value).every(isRange),
    'ranges by axis, like { x: [0, 800] }',
  ],
  onSpawn: A_FUNCTION,
  onDespawn: A_FUNCTION,
  onWarning: A_FUNCTION,
};
