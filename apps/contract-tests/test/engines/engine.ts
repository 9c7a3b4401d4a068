import type { BaseGhosts, Collide, CollideOptions, GhostsOptions } from '@ghostline/core/adapter';

/** A place on the xy plane, and the angle there of an object's own +x. */
export type Flat = [x: number, y: number, angle: number];

/** A solid block of a level, in whole units from 0 to 40. */
export type Block = [x: number, y: number, width: number, height: number];

export interface Ghosts<Thing> extends BaseGhosts {
  bind(id: string | number, object: Thing, options?: { rotation?: boolean }): void;
  unbind(object: Thing): void;
}

/** One scene of an engine. */
export interface Stage<Thing> {
  /** Makes ghosts in the way that this engine's users do. */
  createGhosts(options: GhostsOptions): Ghosts<Thing>;
  /** The same, for ghosts that are only interpolated. */
  createInterpolatedGhosts(options: GhostsOptions): Ghosts<Thing>;
  /** Runs one frame of the engine, with whatever call its users must make in their loop. */
  frame(): void;
  /** Builds a level from the engine's own meshes or tiles, and makes the adapter's `collide` for it. */
  collideWith(blocks: Block[], options: CollideOptions): Collide;
  add(): Thing;
  /** Takes an object out of the scene for good, in the way that the engine's manual page tells. */
  discard(object: Thing): void;
  setParent(object: Thing, parent: Thing): void;
  setLocal(object: Thing, place: Flat, scale?: [x: number, y: number]): void;
  scaleOf(object: Thing): [x: number, y: number];
  /** From the engine's own world matrix. */
  worldOf(object: Thing): Flat;
  /** All the listeners on the scene, on what runs it, and on these objects. */
  countListeners(objects: Thing[]): Promise<number>;
}

export interface Engine<Thing = unknown> {
  name: string;
  /** The adapter's module. */
  exports: Record<string, unknown>;
  /** The scene lasts until the test ends. */
  createStage(): Promise<Stage<Thing>>;
}

/** The 3D engines' axes, laid on the plane that a 2D engine has. */
export const Z_UP = { up: [0, 0, 1] };

/** Reads a 4 by 4 matrix whose translation is in elements 12 to 14. */
export const flatten = (m: ArrayLike<number>): Flat => [m[12], m[13], Math.atan2(m[1], m[0])];
