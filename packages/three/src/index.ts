// Ghostline for three.js, with all of core. `ghosts.ts` keeps a scene's remote entities, the ghosts, and binds objects
// to them; on each `update`, `writers.ts` puts each pose on its object. `instances.ts` does that for a whole
// InstancedMesh in one pass. `course.ts` makes a course from a curve, and `helper.ts` draws the debug lines.
// `collide.ts` makes walls from the level's meshes, and `rapier.ts` has Rapier's rigid bodies follow entities.
export * from '@ghostline/core';
export type { Collide, CollideOptions, GhostsOptions, InterpolatedGhostsOptions } from '@ghostline/core/adapter';
export { collideWithMeshes } from './collide.js';
export type { CurveCourseOptions } from './course.js';
export { courseFromCurve } from './course.js';
export type { BindOptions, Ghosts, InterpolatedGhosts } from './ghosts.js';
export { createGhosts, createInterpolatedGhosts } from './ghosts.js';
export { GhostsHelper } from './helper.js';
export { bindInstances } from './instances.js';
export { bindBody, stepBodies } from './rapier.js';
export type { RapierBody } from './rapier-body.js';
