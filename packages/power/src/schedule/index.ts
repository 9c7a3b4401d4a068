// Interest management for quiet windows: for how long can nothing matter to a player? `manager.ts` copies the world in
// each tick (`entity.ts`), and decides. It asks `world-state.ts`, which finds the player's neighbours (`tiles.ts`,
// `recency.ts`), picks rules by genre and density, and takes the least time that those in `pairs.ts` allow.
export type { Entity } from './entity.js';
export type { Decision, ResourceManager } from './manager.js';
export { createResourceManager } from './manager.js';
export type { ResourceManagerOptions } from './options.js';
