export type { Clock, ClockOptions } from './clock/clock.js';
export { createClock } from './clock/clock.js';
export type { Course, CourseOptions, CoursePoint, Projection, ProjectionHint } from './course/course.js';
export { createCourse } from './course/course.js';
export { createLocalPlayer } from './local/local-player.js';
export type { LocalPlayer, LocalPlayerOptions, LocalPose, ServerAnswer } from './local/types.js';
export type { Quat, RotationLike } from './math/quaternion.js';
export type { Vec3, VectorLike } from './math/vector.js';
