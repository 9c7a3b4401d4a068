import { checkOptions, demand, isObject } from '../../../check.js';
import { POSITION, VELOCITY } from '../../../math/hermite.js';
import { vec3 } from '../../../math/vector.js';
import type { Routes, SavedRoutes } from '../../../types/routes.js';
import { readRoutes, writeRoutes } from './format.js';
import { Memory } from './memory.js';
import { Trail } from './trail.js';

/** The options of `createRoutes`. */
export interface RoutesOptions {
  /**
   * The most samples kept, at about 100 bytes each; then the oldest are forgotten. An entity adds about ten a second.
   * Too low, and a lap is forgotten before it is driven again. Default: 65,536, or 200 s of 32 entities.
   */
  capacity?: number;
}

const [FEWEST, MOST] = [256, 2 ** 24];
const isCapacity = (value: unknown): boolean =>
  Number.isInteger(value) && Number(value) >= FEWEST && Number(value) <= MOST;

class StoredRoutes implements Routes {
  constructor(readonly memory: Memory) {}

  get size(): number {
    return this.memory.size;
  }

  get capacity(): number {
    return this.memory.capacity;
  }

  save(): SavedRoutes {
    return writeRoutes(this.memory.trails());
  }

  load(saved: SavedRoutes | string): void {
    const trails = readRoutes(saved);
    const samples = trails.reduce((sum, rows) => sum + rows.length, 0);
    demand(
      samples <= this.capacity,
      'the "capacity" of createRoutes',
      `${samples} or more to load these`,
      this.capacity,
    );
    for (const rows of trails) {
      const trail = new Trail();
      for (const row of rows) {
        this.memory.append(trail, row[0], vec3(...row.slice(POSITION)), vec3(...row.slice(VELOCITY)));
      }
    }
  }

  clear(): void {
    this.memory.clear();
  }
}

export const isRoutes = (value: unknown): boolean => isObject(value) && isObject(value.memory);
export const memoryOf = (routes: Routes): Memory => (routes as StoredRoutes).memory;

/**
 * Makes an empty route memory. `createRemotes` makes its own unless it is given one.
 *
 * @example
 * const routes = createRoutes();
 * routes.load(await (await fetch('/routes.json')).text());
 * const remotes = createRemotes({ routes });
 */
export function createRoutes(options: RoutesOptions = {}): Routes {
  checkOptions('createRoutes', options, { capacity: [isCapacity, `a whole number from ${FEWEST} to ${MOST}`] });
  return new StoredRoutes(new Memory(options.capacity ?? 65_536));
}
