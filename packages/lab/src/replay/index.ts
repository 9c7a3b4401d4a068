export { inconsistencyRate } from './inconsistency.js';
export { type MatchSubject, replayMatch } from './match.js';
export { type MeasureOptions, type Measures, measure } from './measure.js';
export { type Frame, type Replay, type ReplayOptions, type ReplaySender, replay, type Subject } from './replay.js';
export type { Match, Run, Sample } from './run.js';
