// Ghostline for Babylon.js, with all of core. `ghosts.ts` keeps a scene's remote entities, the ghosts, and binds nodes
// to them, as `behavior.ts` does in Babylon's own manner. Before each render, `writers.ts` puts each pose on its node,
// and again if `spaces.ts` finds that its parent has moved since. `havok/` has the node's physics bodies follow.
// `instances.ts` moves a mesh's thin instances in one pass.
// `course.ts` makes a course from a curve, and `helper.ts` draws the debug lines.
// `collide.ts` makes walls from the level's meshes, with the rays of `level-rays.ts`.
export * from '@ghostline/core';
export type { Collide } from '@ghostline/core/adapter';
export { GhostBehavior } from './behavior.js';
export type { CollideOptions } from './collide.js';
export { collideWithMeshes } from './collide.js';
export type { CurveCourseOptions } from './course.js';
export { courseFromCurve } from './course.js';
export type { BindOptions, Ghosts, GhostsOptions, InterpolatedGhosts, InterpolatedGhostsOptions } from './ghosts.js';
export { createGhosts, createInterpolatedGhosts } from './ghosts.js';
export { GhostsHelper } from './helper.js';
export { bindInstances } from './instances.js';
