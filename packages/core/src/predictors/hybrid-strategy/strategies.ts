import { A_POSITIVE_NUMBER, checkOptions, demand, isObject } from '../../check.js';
import type { Routes, SavedRoutes } from '../../types/routes.js';
import { readRoutes } from '../route-memory/store/format.js';
import { Cluster } from './cluster.js';
import { hashOf, MOST_STRATEGIES, readStrategies, type SavedStrategies } from './format.js';
import { Path } from './path.js';
import { lapsOf, type RunSample, stretchesOf } from './runs.js';

/** The options of `buildStrategies`. */
export interface StrategiesOptions {
  /**
   * How far apart two runs may be and still be one strategy, in the game's unit. Too low, and every lap is its own
   * strategy; too high, and the two sides of a fork are averaged. Default: the distance covered in 0.25 s.
   */
  tolerance?: number;
  /**
   * The most strategies kept, from 1 to 1,024; the least travelled are left out. Too low, and rare routes fall back to
   * dead reckoning; too high, and the sender is slow to choose. Default: 64.
   */
  limit?: number;
}

/** A set of paths with speed profiles, which sender and receiver share. It never changes. */
export interface Strategies {
  /** Equal for equal sets. Each snapshot that names a strategy carries it. */
  readonly hash: number;
  /** By id, the most travelled first. */
  readonly list: readonly {
    /** Whether it is a lap. */
    readonly closed: boolean;
    /** In the game's unit. */
    readonly length: number;
    /** From end to end at its own pace, in ms. */
    readonly duration: number;
  }[];
  /** The set as plain data, for `loadStrategies`. */
  save(): SavedStrategies;
}

const TOLERANCE_SECONDS = 0.25;

export class StrategySet implements Strategies {
  readonly hash: number;
  readonly list: Strategies['list'];
  readonly paths: readonly Path[];

  constructor(saved: SavedStrategies['strategies']) {
    this.hash = hashOf(saved);
    this.paths = saved.map(({ closed, points }) => {
      const knots = points.map(([time, x, y, z]) => ({ x, y, z, time }));
      return new Path(knots, closed);
    });
    this.list = this.paths.map(({ closed, line, duration }) => ({ closed, length: line.length, duration }));
  }

  save(): SavedStrategies {
    const strategies = this.paths.map(({ closed, knots }) => ({
      closed,
      points: knots.map(({ time, x, y, z }) => [time, x, y, z]),
    }));
    return { format: 'ghostline-strategies', version: 1, hash: this.hash, strategies };
  }
}

/** The mean speed along some paths, per second. */
export const meanSpeed = (paths: readonly Path[]): number =>
  (1000 * paths.reduce((sum, { line }) => sum + line.length, 0)) /
  (paths.reduce((sum, { duration }) => sum + duration, 0) || 1);

/** Keeps the digits that tell a tenth of a millisecond of travel, so that the saved form is short in any unit. */
function rounded(path: Path): SavedStrategies['strategies'][number] {
  const digits = Math.min(100, Math.max(0, Math.ceil(4 - Math.log10(meanSpeed([path])))));
  const round = (value: number, places = digits): number => Number(value.toFixed(places)) + 0;
  const points = path.knots.map(({ time, x, y, z }) => [round(time, 1), round(x), round(y), round(z)]);
  return { closed: path.closed, points };
}

type Runs = readonly (readonly RunSample[])[];

function runsOf(source: Runs | Routes | SavedRoutes): Runs {
  if (Array.isArray(source)) return source;
  demand(isObject(source), 'the source of strategies', 'an array of runs, a route memory or saved routes', source);
  const trails = readRoutes(typeof source.save === 'function' ? source.save() : source);
  return trails.map((rows) => rows.map(([time, x, y, z]) => ({ time, position: { x, y, z } })));
}

/**
 * Clusters recorded runs, or the trails of a route memory, into strategies. A run that comes round makes a closed one.
 *
 * @example
 * const strategies = buildStrategies(remotes.routes, { limit: 16 });
 * const text = JSON.stringify(strategies.save());
 */
export function buildStrategies(source: Runs | Routes | SavedRoutes, options: StrategiesOptions = {}): Strategies {
  const isCount = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MOST_STRATEGIES;
  checkOptions('buildStrategies', options, {
    tolerance: A_POSITIVE_NUMBER,
    limit: [isCount, `a whole number from 1 to ${MOST_STRATEGIES}`],
  });
  const stretches = runsOf(source).flatMap(stretchesOf);
  const { tolerance = TOLERANCE_SECONDS * meanSpeed(stretches), limit = 64 } = options;
  const pieces = stretches.flatMap((stretch) => lapsOf(stretch, tolerance));
  // Whole laps start the clusters, the quickest first as it has the fewest mistakes; then the longest other pieces.
  const laps = pieces.filter(({ closed }) => closed).sort((a, b) => a.duration - b.duration);
  const rest = pieces.filter(({ closed }) => !closed).sort((a, b) => b.duration - a.duration);
  const clusters: Cluster[] = [];
  for (const piece of [...laps, ...rest]) {
    if (!clusters.some((cluster) => cluster.tryAdd(piece, tolerance))) clusters.push(new Cluster(piece));
  }
  const kept = clusters.sort((a, b) => b.support - a.support).slice(0, limit);
  return new StrategySet(kept.map((cluster) => rounded(cluster.mean())));
}

/**
 * Reads what `strategies.save()` returned, or its JSON text. Throws if it is faulty.
 *
 * @example
 * const strategies = loadStrategies(await (await fetch('strategies.json')).text());
 */
export const loadStrategies = (saved: SavedStrategies | string): Strategies => new StrategySet(readStrategies(saved));
