// For writing an engine adapter. Games import their engine's package instead.
export { checkOptions, demand } from '../check.js';
export type { Adapter, BaseGhosts, Engine, GhostsOptions } from './adapter.js';
export { createAdapter } from './adapter.js';
export type { PoseWriter } from './bindings.js';
