// A pass is an earlier run through the place where an entity is, and a route is a weighted mean of passes.
//
//   matching.ts  keeps the few passes that are most like the entity's own run, and searches the store for more
//   pass.ts      follows one from snapshot to snapshot, and measures its mismatch and its pace
//   replay.ts    reads its trail at any time
//   weights.ts   fades out crashes, and the other arm of a fork
//   route.ts     takes the mean, and measures the entity's gaps to it
//   jumps.ts     tells a ramp from another player's jump
export { leavesLevel } from './jumps.js';
export { PassMatcher } from './matching.js';
export { follow, Pass } from './pass.js';
export { addReplay, clearPoint, type Replay, type TrailPoint, trailPoint } from './replay.js';
export { averagePasses, Route } from './route.js';
