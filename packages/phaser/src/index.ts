// Ghostline for Phaser, with all of core. `base-plugin.ts` keeps a Scene's remote entities, the ghosts, and binds Game
// Objects to them: `plugin.ts` has them predicted, and `interpolated-plugin.ts` interpolated. `snapshot.ts` puts
// Phaser's 2D snapshots into core's shape. In each step, `follower.ts` puts each pose on its object, and `bodies/`
// has an Arcade or Matter body follow. `course.ts` makes a course from a Path or a Tiled map, and `helper.ts` draws the
// debug lines. `collide.ts` makes walls from a tilemap.
export * from '@ghostline/core';
export type { Collide, CollideOptions, GhostsOptions, InterpolatedGhostsOptions } from '@ghostline/core/adapter';
export type { BaseGhostsPlugin, BindOptions } from './base-plugin.js';
export type { TileLayer } from './collide.js';
export { collideWithTilemap } from './collide.js';
export type { CurveCourseOptions, TiledCourseOptions } from './course.js';
export { courseFromCurve, courseFromTiled } from './course.js';
export { GhostsHelper } from './helper.js';
export { InterpolatedGhostsPlugin } from './interpolated-plugin.js';
export type { Movable } from './movable.js';
export { GhostsPlugin } from './plugin.js';
export type { Snapshot2D } from './snapshot.js';
