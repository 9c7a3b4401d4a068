// For writing an engine adapter. Games import their engine's package instead.
//
// `adapter.ts` joins remote entities to `timeline.ts`, which tells them the time, and to `bindings.ts`, which hands
// each pose to the engine's writer after every update. `local-space.ts` and `instance-writer.ts` hold the matrix work
// that the 3D engines' writers share; `curve.ts` and `colors.ts` serve their courses and debug lines. `collide.ts`
// slides a body along the level, which `ray-sweep.ts` finds with an engine's rays and `grid-sweep.ts` in its tiles.
// `body-path.ts` says where a bound physics body goes in each step, at the pace that `step-pace.ts` measures.
export type {
  Adapter,
  BaseGhosts,
  BaseInterpolatedGhosts,
  Engine,
  GhostsOptions,
  InterpolatedGhostsOptions,
} from './adapter.js';
export { createAdapter, createInterpolatedAdapter } from './adapter.js';
export type { Bindings, PoseWriter } from './bindings.js';
export type { Collide, CollideOptions } from './collide.js';
export { debugColors, type LineSource, type MountedLines } from './colors.js';
export type { CurveOptions } from './curve.js';
export { courseThrough } from './curve.js';
export type { TimeOptions } from './timeline.js';
