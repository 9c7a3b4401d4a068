// Local lag: every client holds each message, its own too, until one agreed moment, so that all play the same game.
// `playout.ts` is the queue, which orders messages and refuses the late ones. `deltaCausality` and `bucketSync` differ
// only in the deadline that they give it.
export { type BucketSyncOptions, bucketSync } from './bucket-sync.js';
export { type DeltaCausalityOptions, deltaCausality } from './delta-causality.js';
export type { Admission, Playout, Stamp } from './playout.js';
