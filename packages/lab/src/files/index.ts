// Reads the files that users have, in whatever dialect, and names the line at fault in those that it cannot:
//
//   bytes -> text (source.ts) -> cells (rows.ts) -> named columns (header.ts, columns.ts) -> numbers (table.ts)
//
// `numbers.ts` works out the decimal mark. `times.ts` and `time-column.ts` read dates and clock times, and
// `time-unit.ts` finds the unit of plain ones. From a table, `traces.ts` makes a network trace, and `runs.ts` makes runs:
// they are held as in `packed-run.ts`, checked by `velocities.ts`, and put on one clock by `matches.ts`. `course/` reads
// tracks.
export { loadCourse } from './course/course.js';
export type { CourseFileOptions } from './course/options.js';
export { loadMatches } from './matches.js';
export { loadRuns } from './runs.js';
export type { ReadOptions } from './source.js';
export { loadTrace } from './traces.js';
