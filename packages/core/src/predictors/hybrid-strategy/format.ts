import { demand, isObject } from '../../check.js';
import { checkRows, parseSaved } from '../../saved.js';

/** Strategies as plain data, ready for `JSON.stringify`. */
export interface SavedStrategies {
  /** Tells this file from others. */
  format: 'ghostline-strategies';
  /** Of the format. */
  version: 1;
  /** Of the strategies below, so that an edited file is noticed. */
  hash: number;
  /** By id. */
  strategies: {
    /** Whether it is a lap, which ends on its first point. */
    closed: boolean;
    /** Each is `[time, x, y, z]`, with times in ms that rise from 0. */
    points: number[][];
  }[];
}

export const MOST_STRATEGIES = 1024;

/** 32-bit FNV-1a over the JSON text, which every engine writes alike. */
export function hashOf(strategies: SavedStrategies['strategies']): number {
  const text = JSON.stringify(strategies.map(({ closed, points }) => [closed, points]));
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

function checkStrategy(strategy: unknown, id: number): void {
  const name = `saved strategy ${id}`;
  demand(isObject(strategy) && typeof strategy.closed === 'boolean', name, '{ closed, points }', strategy);
  const { points } = strategy;
  demand(Array.isArray(points) && points.length > 2, `the points of ${name}`, 'an array of 3 or more', points);
  checkRows(points, 4, 'point', name);
  demand(points[0][0] === 0, `the time of point 0 of ${name}`, '0', points[0][0]);
}

/** Checks all of the saved strategies before any is used. */
export function readStrategies(source: unknown): SavedStrategies['strategies'] {
  const saved = parseSaved('saved strategies', source);
  const isOurs = isObject(saved) && saved.format === 'ghostline-strategies';
  demand(isOurs, 'saved strategies', 'what strategies.save() returned', saved);
  const { version, hash, strategies } = saved;
  demand(version === 1, 'the version of saved strategies', '1 (a later one needs a later Ghostline)', version);
  demand(Array.isArray(strategies), 'the list of saved strategies', 'an array', strategies);
  const { length } = strategies;
  demand(length <= MOST_STRATEGIES, 'the number of saved strategies', `${MOST_STRATEGIES} at most`, length);
  for (const [id, strategy] of strategies.entries()) checkStrategy(strategy, id);
  const actual = hashOf(strategies);
  demand(hash === actual, 'the hash of saved strategies', `${actual} (were they edited or damaged?)`, hash);
  return strategies;
}
