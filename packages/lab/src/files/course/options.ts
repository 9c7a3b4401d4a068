import { demand } from '../../check.js';
import { type Note, quoteAll, type ReadOptions } from '../source.js';

/** The options of `loadCourse`. */
export interface CourseFileOptions extends ReadOptions {
  /** The name of the layer, group or line that is the course, or `'#3'` for the file's third line. Default: guessed. */
  layer?: string;
  /** Whether the last point joins the first. Default: as the file says, or else guessed. */
  closed?: boolean;
}

type Rule = [accepts: (value: unknown) => boolean, takes: string];

const isText = (value: unknown): boolean => typeof value === 'string';
const A_FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];
const RULES: Record<keyof CourseFileOptions, Rule> = {
  layer: [isText, "a name, or a text such as '#3'"],
  closed: [(value) => typeof value === 'boolean', 'true or false'],
  columns: [(value) => Array.isArray(value) && value.every(isText), 'an array of names'],
  decimal: [(value) => value === 'point' || value === 'comma', "'point' or 'comma'"],
  timeUnit: [isText, "'s' or 'ms'"],
  onNote: A_FUNCTION,
  onProgress: A_FUNCTION,
};

/** Throws on a value of the wrong type. Release 0.1.0 took null and unknown options, so those are no error. */
export function checkCourseOptions(options: CourseFileOptions, note: Note): void {
  demand(typeof options === 'object' && options !== null, 'the options of loadCourse', 'an object', options);
  for (const [name, [accepts, takes]] of Object.entries(RULES)) {
    const value = options[name as keyof CourseFileOptions];
    demand(value === undefined || value === null || accepts(value), `the option "${name}" of loadCourse`, takes, value);
  }
  const unknown = Object.keys(options).filter((name) => !Object.hasOwn(RULES, name));
  if (unknown.length > 0) note(`did not use the options ${quoteAll(unknown)}`);
}
