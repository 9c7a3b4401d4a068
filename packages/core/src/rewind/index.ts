// Lag compensation, on the server. `viewTime` tells the moment that a client had on screen, and a pose history tells
// where everything was then.
export type { ClientView, PoseHistory, PoseHistoryOptions, RecordedPose, RewoundPose } from './pose-history.js';
export { createPoseHistory, viewTime } from './pose-history.js';
