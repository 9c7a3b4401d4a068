// Records a game's snapshots in a ring buffer of fixed size, and writes them as the CSV that `loadRuns` and the
// `ghostline` command read.
export { createRecorder, type Recorder, type RecorderOptions } from './recorder.js';
