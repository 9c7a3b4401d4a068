export { inconsistencyRate } from './inconsistency.js';
export { type MatchSubject, replayMatch } from './match.js';
export { type MeasureOptions, type Measures, measure } from './measure.js';
export { replay, type Subject } from './replay.js';
export type { Match, Run, Sample } from './run.js';
export type { Frame, Replay, ReplayOptions, ReplaySender } from './types.js';
