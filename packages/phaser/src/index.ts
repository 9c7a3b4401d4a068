export * from '@ghostline/core';
export type { GhostsOptions } from '@ghostline/core/adapter';
export type { CurveCourseOptions, TiledCourseOptions } from './course.js';
export { courseFromCurve, courseFromTiled } from './course.js';
export type { Movable } from './follower.js';
export { GhostsHelper } from './helper.js';
export type { BindOptions } from './plugin.js';
export { GhostsPlugin } from './plugin.js';
export type { Snapshot2D } from './snapshot.js';
