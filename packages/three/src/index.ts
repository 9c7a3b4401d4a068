export * from '@ghostline/core';
export type { GhostsOptions } from '@ghostline/core/adapter';
export type { CurveCourseOptions } from './course.js';
export { courseFromCurve } from './course.js';
export type { BindOptions, Ghosts } from './ghosts.js';
export { createGhosts } from './ghosts.js';
export { GhostsHelper } from './helper.js';
export { bindInstances } from './instances.js';
