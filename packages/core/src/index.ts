export { DecodeError, type DecodeFault } from './codec/bytes.js';
export { type BatchEntry, type Codec, type CodecOptions, createCodec } from './codec/codec.js';
export { adaptive } from './convergence/adaptive.js';
export { type CubicSplineOptions, cubicSpline } from './convergence/cubic-spline.js';
export { type ExponentialOptions, exponential } from './convergence/exponential.js';
export { type LinearOptions, linear } from './convergence/linear.js';
export { type SigmoidOptions, sigmoid } from './convergence/sigmoid.js';
export { type SpringOptions, spring } from './convergence/spring.js';
export { type VelocityBlendingOptions, velocityBlending } from './convergence/velocity-blending.js';
export type { CourseOptions, CoursePoint } from './course/course.js';
export { createCourse } from './course/course.js';
export { type IdealLineOptions, idealLine } from './course/ideal-line.js';
export { type SpeedProfile, type SpeedProfileOptions, speedProfile } from './course/speed-profile.js';
export { createLocalPlayer } from './local/local-player.js';
export type { LocalPlayer, LocalPlayerOptions, LocalPose, ServerAnswer } from './local/types.js';
export type { Motion, Trajectory } from './math/motion.js';
export type { Quat, RotationLike } from './math/quaternion.js';
export type { Vec3, VectorLike } from './math/vector.js';
export { type BallisticOptions, ballistic } from './predictors/ballistic.js';
export { type DeadReckoningOptions, deadReckoning } from './predictors/dead-reckoning.js';
export type { SavedStrategies } from './predictors/hybrid-strategy/format.js';
export { type HybridStrategyOptions, hybridStrategy } from './predictors/hybrid-strategy/hybrid-strategy.js';
export type { RunSample } from './predictors/hybrid-strategy/runs.js';
export {
  buildStrategies,
  loadStrategies,
  type Strategies,
  type StrategiesOptions,
} from './predictors/hybrid-strategy/strategies.js';
export { type InterpolationOptions, interpolation } from './predictors/interpolation/interpolation.js';
export type { RazorOptions } from './predictors/razor/options.js';
export { razor } from './predictors/razor/razor.js';
export type { SavedModel } from './predictors/route-memory/network/model.js';
export { type RouteMemoryOptions, routeMemory } from './predictors/route-memory/route-memory.js';
export { createRoutes, type RoutesOptions } from './predictors/route-memory/store/routes.js';
export { straightLine } from './predictors/straight-line.js';
export { character, createInterpolator, createRemotes, projectile, vehicle } from './presets.js';
export type { ClientView, PoseHistory, PoseHistoryOptions, RecordedPose, RewoundPose } from './rewind/pose-history.js';
export { createPoseHistory, viewTime } from './rewind/pose-history.js';
export { type ErrorIntegralOptions, errorIntegral } from './sending/error-integral.js';
export { type ErrorThresholdOptions, errorThreshold } from './sending/error-threshold.js';
export type { SenderOptions } from './sending/options.js';
export { type PeriodicOptions, periodic } from './sending/periodic.js';
export type { Drift, SendRule } from './sending/send-rule.js';
export { createSender, type Sender, type TimedSnapshot } from './sending/sender.js';
export { type BucketSyncOptions, bucketSync } from './sync/bucket-sync.js';
export { type DeltaCausalityOptions, deltaCausality } from './sync/delta-causality.js';
export type { Admission, Playout, Stamp } from './sync/playout.js';
export type { Clock, ClockOptions } from './timing/shared-clock.js';
export { createClock } from './timing/shared-clock.js';
export type { Blend, Convergence, Correction } from './types/convergence.js';
export type { Course, Projection, ProjectionHint } from './types/course.js';
export type { EntityOptions, InterpolatorEntityOptions, InterpolatorOptions, RemotesOptions } from './types/options.js';
export type { History, Observation, Predictor, StrategyFix, Tracker, TrackerContext } from './types/predictor.js';
export type {
  DebugLine,
  Diagnostics,
  EntityId,
  Interpolator,
  Pose,
  Receipt,
  Remotes,
  Snapshot,
} from './types/remotes.js';
export type { Routes, SavedRoutes } from './types/routes.js';
