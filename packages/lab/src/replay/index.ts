// Plays recorded motion (`run.ts`) over a simulated network, and scores what is drawn. `playback.ts` sends one run over
// its link, and records each frame beside the truth. `replay.ts` drives it for one entity, and `match.ts` for many.
// `measure.ts` turns the frames into error and roughness, with the distance from the true path from `stray.ts`.
// `inconsistency.ts` compares what two clients drew.
export { inconsistencyRate } from './inconsistency.js';
export { type MatchSubject, replayMatch } from './match.js';
export { type MeasureOptions, type Measures, measure } from './measure.js';
export { replay, type Subject } from './replay.js';
export type { Match, Run, Sample } from './run.js';
export type { Frame, Replay, ReplayOptions, ReplaySender } from './types.js';
