// The contracts between the kernel and what plugs into it, with no code. Start at `remotes.ts` for what a game sends and
// gets back, and `options.ts` for what it can set. `predictor.ts` and `convergence.ts` are the two interfaces that
// built-ins and a game's own code both implement. `course.ts` and `routes.ts` are what a predictor may consult.
export type { Blend, Convergence, Correction } from './convergence.js';
export type { Course, Projection, ProjectionHint } from './course.js';
export type { EntityOptions, InterpolatorEntityOptions, InterpolatorOptions, RemotesOptions } from './options.js';
export type { Annotator, History, Observation, Predictor, StrategyFix, Tracker, TrackerContext } from './predictor.js';
export type {
  DebugLine,
  Diagnostics,
  EntityId,
  Interpolator,
  OverridingPose,
  Pose,
  PoseSource,
  PredictSpawnOptions,
  Receipt,
  Remotes,
  Snapshot,
} from './remotes.js';
export type { Routes, SavedRoutes } from './routes.js';
