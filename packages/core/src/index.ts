export type { Course, CourseOptions, CoursePoint, Projection, ProjectionHint } from './course/course.js';
export { createCourse } from './course/course.js';
export type { Quat, RotationLike } from './math/quaternion.js';
export type { Vec3, VectorLike } from './math/vector.js';
