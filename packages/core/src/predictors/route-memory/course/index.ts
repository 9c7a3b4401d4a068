// Guidance from a course, for an entity that has no remembered route yet.
//
//   line.ts     the course with its corners cut, and the speed that each allows
//   planner.ts  drives that line with the entity's own grip, which makes one more pass
//   edges.ts    keeps forecasts on a course that has widths
//   plane.ts    the plane in which the course lies
export { planeOf } from './plane.js';
export { CoursePlanner } from './planner.js';
