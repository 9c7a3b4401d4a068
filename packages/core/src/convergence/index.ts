// A convergence is correction smoothing: when a snapshot changes an entity's trajectory, it takes what is drawn onto
// the new one. Each file here is one algorithm, whose factory returns a `Convergence`. That makes one `Blend` for each
// entity: `start` is told of each correction, and `apply` turns the new trajectory into what is drawn in each frame.
// `linear`, `cubicSpline` and `velocityBlending` last for a fixed time (`duration.ts`). `spring` and `adaptive` damp an
// offset (`damped-offset.ts`), and `exponential` fades one. `sigmoid` cross-fades the old trajectory into the new.
export { adaptive } from './adaptive.js';
export { type CubicSplineOptions, cubicSpline } from './cubic-spline.js';
export { type ExponentialOptions, exponential } from './exponential.js';
export { type LinearOptions, linear } from './linear.js';
export { type SigmoidOptions, sigmoid } from './sigmoid.js';
export { type SpringOptions, spring } from './spring.js';
export { type VelocityBlendingOptions, velocityBlending } from './velocity-blending.js';
