import { demand, isNumber, isObject } from '../check.js';

/** Strategies as plain data, ready for `JSON.stringify`. */
export interface SavedStrategies {
  format: 'ghostline-strategies';
  version: 1;
  /** Of the strategies below, so that an edited file is noticed. */
  hash: number;
  /** Points are `[time, x, y, z]`, with times in ms that rise from 0. A closed strategy ends on its first point. */
  strategies: { closed: boolean; points: number[][] }[];
}

export const MOST_STRATEGIES = 1024;

/** 32-bit FNV-1a over the JSON text, which every engine writes alike. */
export function hashOf(strategies: SavedStrategies['strategies']): number {
  const text = JSON.stringify(strategies.map(({ closed, points }) => [closed, points]));
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new TypeError(`Ghostline: the saved strategies are not JSON: ${(cause as Error).message}`, { cause });
  }
}

function checkStrategy(strategy: unknown, id: number): void {
  const name = `saved strategy ${id}`;
  demand(isObject(strategy) && typeof strategy.closed === 'boolean', name, '{ closed, points }', strategy);
  const { points } = strategy;
  demand(Array.isArray(points) && points.length > 2, `the points of ${name}`, 'an array of 3 or more', points);
  for (const [i, point] of points.entries()) {
    const isPoint = Array.isArray(point) && point.length === 4 && Array.from(point).every(isNumber);
    if (isPoint && (i === 0 ? point[0] === 0 : point[0] > points[i - 1][0])) continue;
    demand(false, `point ${i} of ${name}`, '4 finite numbers, the first a time that rises from 0', point);
  }
}

/** Checks all of the saved strategies before any is used. */
export function readStrategies(source: unknown): SavedStrategies['strategies'] {
  const saved = typeof source === 'string' ? parse(source) : source;
  const isOurs = isObject(saved) && saved.format === 'ghostline-strategies';
  demand(isOurs, 'saved strategies', 'what strategies.save() returned', saved);
  const { version, hash, strategies } = saved;
  demand(version === 1, 'the version of saved strategies', '1 (a later one needs a later Ghostline)', version);
  const isList = Array.isArray(strategies) && strategies.length <= MOST_STRATEGIES;
  demand(isList, 'the list of saved strategies', `an array of up to ${MOST_STRATEGIES}`, strategies);
  for (const [id, strategy] of strategies.entries()) checkStrategy(strategy, id);
  const actual = hashOf(strategies);
  demand(hash === actual, 'the hash of saved strategies', `${actual} (were they edited or damaged?)`, hash);
  return strategies;
}
