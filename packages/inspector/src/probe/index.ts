// The inspector without the DOM. `probe.ts` replaces a kernel's inputs, and keeps a `watched-entity.ts` for each id.
// A snapshot goes this way:
//
//   game -> copy-snapshot.ts -> added-link.ts -> arrivals.ts (rate, jitter) -> kernel
//        \-> sender-time.ts -> drawn-error.ts and entity-recording.ts
//
// So the rate and the jitter are those that the kernel gets, but the truth and the recording lose nothing to the added
// link. `warnings.ts` words what the probe itself notices. All of it runs on the game's own clock, with no timer.
export { type Conditions, isPerfect } from './added-link.js';
export { Probe, type ProbeSettings } from './probe.js';
export type { Marker, Reading } from './watched-entity.js';
