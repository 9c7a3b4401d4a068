// Ghostline's core. It has no dependencies, reads no clock and opens no socket. A snapshot goes this way:
//
//   sender:    true state -> sending/ -> codec/ -> the game's own transport
//   receiver:  codec/ -> remotes/ (with timing/, predictors/ and convergence/) -> pose -> adapter/ -> scene object
//
// `presets.ts` puts the defaults into the kernel in `remotes/`. Beside that path are `local/` (client-side prediction),
// `inputs/` (the tick loop, input packets and the server's buffer), `rewind/` (lag compensation), `sync/` (playout
// buffers) and `course/` (tracks). `types/`, `math/` and `check.ts` serve them all.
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
export * from './inputs/index.js';
export * from './local/index.js';
export * from './math/index.js';
export * from './predictors/index.js';
export { character, createInterpolator, createRemotes, projectile, vehicle } from './presets.js';
export * from './rewind/index.js';
export * from './sending/index.js';
export { type BucketSyncOptions, bucketSync } from './sync/bucket-sync.js';
export { type DeltaCausalityOptions, deltaCausality } from './sync/delta-causality.js';
export type { Admission, Playout, Stamp } from './sync/playout.js';
export type { Clock, ClockOptions } from './timing/shared-clock.js';
export { createClock } from './timing/shared-clock.js';
export * from './types/index.js';
