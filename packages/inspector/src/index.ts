// An overlay for finding faults in a game's set-up. `inspect.ts` joins its three parts:
//
//   probe/       stands between the game and its remotes: it delays, measures and records what `receive` gets
//   panel/       shows the probe's readings, and changes its settings
//   markers.ts   the lines that an engine's `GhostsHelper` draws in the scene
//
// The probe is built on `link/`, `recorder/` and `error/`, and the panel on `widgets/`. The lab and the demo race use
// those four too.
export { inspect } from './inspect.js';
export type { Inspector, InspectorOptions } from './options.js';
