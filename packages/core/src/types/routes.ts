/** Routes as plain data, ready for `JSON.stringify`. */
export interface SavedRoutes {
  /** Tells these from other files. */
  format: 'ghostline-routes';
  /** Of the format. */
  version: 1;
  /** Each trail is a list of samples `[time, x, y, z, vx, vy, vz]`, with times in ms that rise. */
  trails: number[][][];
}

/** The routes that entities have taken, from `createRoutes` only. */
export interface Routes {
  /** The number of samples held. */
  readonly size: number;
  /** The most samples that it holds. */
  readonly capacity: number;
  /** A copy of every route, as plain data. */
  save(): SavedRoutes;
  /**
   * Adds saved routes, or their JSON text; in a full memory the oldest samples make way. If they are faulty, or alone
   * exceed the capacity, it throws and changes nothing.
   */
  load(saved: SavedRoutes | string): void;
  /** Forgets every route, as for a new level. */
  clear(): void;
}
