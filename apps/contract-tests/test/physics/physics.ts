import type { BaseGhosts, GhostsOptions } from '@ghostline/core/adapter';

/** The tests are in metres on the xy plane, with +y up. */
export type Pair = [x: number, y: number];

/** A dynamic box, with grip and no bounce or drag. */
export interface Box {
  bind(id: string): void;
  unbind(): void;
  /** Of the body's centre, as the physics has it. */
  position(): Pair;
  /** In metres for each second of the physics' own time. */
  velocity(): Pair;
}

/** One scene with physics. */
export interface World {
  ghosts: BaseGhosts;
  /** From metres to the engine's units. */
  toEngine(pair: Pair): Pair;
  addBox(position: Pair, size: Pair): Box;
  /** Runs one frame of that many ms, with whatever calls the engine's users must make in their loop. */
  frame(ms: number): void;
  setPaused(isPaused: boolean): void;
}

export interface Setting {
  /** One of the physics' `steppings`. */
  stepping: string;
  /** Downwards, in metres per second squared. */
  gravity: number;
  options: GhostsOptions;
  isInterpolated: boolean;
}

export interface Physics {
  name: string;
  /** The ways of stepping it that keep real time. All have `'fixed'`, `'variable'` and `'substeps'`. */
  steppings: string[];
  /** Those that run slow or fast at some frame rates. */
  offPace: string[];
  /** The scene lasts until the test ends. */
  createWorld(setting: Setting): Promise<World>;
}

/** In steps a second. */
export const FIXED_RATE = 60;
export const SUBSTEP_RATE = 240;
