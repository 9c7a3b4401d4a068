// For writing an engine adapter. Games import their engine's package instead.
export { checkOptions, demand } from '../check.js';
export type { Adapter, BaseGhosts, Engine, GhostsOptions } from './adapter.js';
export { createAdapter } from './adapter.js';
export type { PoseWriter } from './bindings.js';
export { checkBindOptions } from './bindings.js';
export { debugColors } from './colors.js';
export type { CurveOptions } from './curve.js';
export { CURVE_RULES, courseThrough } from './curve.js';
