// For writing an engine adapter. Games import their engine's package instead.
export type { Adapter, BaseGhosts, Engine, GhostsOptions } from './adapter.js';
export { createAdapter } from './adapter.js';
export type { Bindings, PoseWriter } from './bindings.js';
export { debugColors } from './colors.js';
export type { CurveOptions } from './curve.js';
export { courseThrough } from './curve.js';
export type { TimeOptions } from './timeline.js';
