export * from '@ghostline/core';
export { GhostBehavior } from './behavior.js';
export type { CurveCourseOptions } from './course.js';
export { courseFromCurve } from './course.js';
export type { BindOptions, Ghosts, GhostsOptions } from './ghosts.js';
export { createGhosts } from './ghosts.js';
export { GhostsHelper } from './helper.js';
export { bindInstances } from './instances.js';
