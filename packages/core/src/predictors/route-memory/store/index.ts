// The snapshots that all entities have left behind.
//
//   recorder.ts  writes one entity's snapshots to a trail, if it has one of the few recording slots
//   trail.ts     one unbroken run
//   memory.ts    bounds all trails together, and indexes them in grid.ts
//   routes.ts    the public face of a memory, which saves and loads it by format.ts
export type { Memory, Wrapping } from './memory.js';
export { Recorder } from './recorder.js';
export { memoryOf } from './routes.js';
export { ODOMETER, SAMPLE, Trail } from './trail.js';
