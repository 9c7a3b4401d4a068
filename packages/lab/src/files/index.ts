// Reads the files that users have, in whatever dialect, and names the line at fault in those that it cannot:
//
//   bytes -> text (source.ts) -> cells (rows.ts) -> named columns (header.ts, columns.ts) -> numbers (table.ts)
//
// `numbers.ts` and `time-unit.ts` work out the decimal mark and the unit of time. From a table, `runs.ts` makes runs,
// which `matches.ts` puts on one clock, and `traces.ts` makes a network trace. `course/` reads tracks.
export { type CourseFileOptions, loadCourse } from './course/course.js';
export { loadMatches } from './matches.js';
export { loadRuns } from './runs.js';
export type { ReadOptions } from './source.js';
export { loadTrace } from './traces.js';
