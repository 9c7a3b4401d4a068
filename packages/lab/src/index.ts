export { type CourseFileOptions, loadCourse } from './files/course/course.js';
export { loadMatches } from './files/matches.js';
export { loadRuns } from './files/runs.js';
export type { ReadOptions } from './files/source.js';
export { loadTrace } from './files/traces.js';
export * from './link/index.js';
export * from './recorder/index.js';
export * from './replay/index.js';
