// Each predictor turns an entity's snapshots into a trajectory, through the `Predictor` interface of `../types`. One is
// a file, or a folder with its own store, format and model. `ballistic.ts` is the one to read first, and
// `route-memory/` is the default. To add one, write its factory beside them and export it here.
export { type BallisticOptions, ballistic } from './ballistic.js';
export { type DeadReckoningOptions, deadReckoning } from './dead-reckoning.js';
export type { SavedStrategies } from './hybrid-strategy/format.js';
export { type HybridStrategyOptions, hybridStrategy } from './hybrid-strategy/hybrid-strategy.js';
export type { RunSample } from './hybrid-strategy/runs.js';
export {
  buildStrategies,
  loadStrategies,
  type Strategies,
  type StrategiesOptions,
} from './hybrid-strategy/strategies.js';
export { type InterpolationOptions, interpolation } from './interpolation/interpolation.js';
export type { RazorOptions } from './razor/options.js';
export { razor } from './razor/razor.js';
export type { SavedModel } from './route-memory/network/model.js';
export { type RouteMemoryOptions, routeMemory } from './route-memory/route-memory.js';
export { createRoutes, type RoutesOptions } from './route-memory/store/routes.js';
export { straightLine } from './straight-line.js';
