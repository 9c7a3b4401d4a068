// The sender's side. In each tick, `sender.ts` completes the true state (`velocity-estimator.ts`), measures how far
// `receiver-model.ts` has drifted from it, and asks a send rule (`send-rule.ts`) whether that is worth a packet. The
// rules are `periodic.ts`, `error-threshold.ts` and `error-integral.ts`.
export { type ErrorIntegralOptions, errorIntegral } from './error-integral.js';
export { type ErrorThresholdOptions, errorThreshold } from './error-threshold.js';
export type { SenderOptions } from './options.js';
export { type PeriodicOptions, periodic } from './periodic.js';
export type { Drift, SendRule } from './send-rule.js';
export { createSender, type Sender, type TimedSnapshot } from './sender.js';
