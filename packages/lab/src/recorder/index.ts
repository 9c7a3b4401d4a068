// Records a game's snapshots, as the CSV that `loadRuns` and the `ghostline` command read. Its code is in core,
// where the inspector finds it without the lab's dependencies.
export { createRecorder, type Recorder, type RecorderOptions } from '@ghostline/core/internal/recorder';
