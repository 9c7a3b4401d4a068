// Records a game's snapshots, as the CSV that `loadRuns` and the `ghostline` command read. Its code is in the
// inspector, which a game installs without the lab's dependencies.
export { createRecorder, type Recorder, type RecorderOptions } from '@ghostline/inspector/internal/recorder';
