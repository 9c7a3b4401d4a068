import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CourseFileOptions } from '../files/course/course.js';
import { loadRuns } from '../files/runs.js';
import { InputError, quote, type ReadOptions } from '../files/source.js';
import { AXES } from '../maths.js';
import type { Run } from '../replay/run.js';
import { note, showProgress } from './output.js';

export type ReadFlags = Omit<ReadOptions, 'onNote' | 'onProgress'>;

export interface CourseFlags {
  layer?: string;
  closed?: boolean;
  open?: boolean;
}

export const numberBetween =
  (low: number, high: number) =>
  (text: string): number => {
    if (text.trim() !== '' && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`It takes a number from ${low} to ${high}.`);
  };

export const columnList = (text: string): string[] => text.split(',');

export function addReadFlags(command: Command, columns: 'runs' | 'course'): void {
  const example = columns === 'runs' ? 't,x,y,z' : 'x,y,z,width';
  command
    .optionsGroup('If a CSV is ambiguous:')
    .option('--columns <names>', `the columns of the ${columns} in order, like ${example}; - skips one`, columnList)
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['point', 'comma']));
  if (columns === 'runs') {
    command.addOption(new Option('--time-unit <unit>', 'the unit of times whose header has none').choices(['s', 'ms']));
  }
}

export function addCourseFlags(command: Command): void {
  command
    .option('--layer <name>', "the layer or line that is the course, or '#N' for the Nth line")
    .option('--closed', "join the course's last point to its first")
    .addOption(new Option('--open', 'do not join them').conflicts('closed'));
}

export const courseOptions = ({ layer, closed, open, decimal }: CourseFlags & ReadFlags): CourseFileOptions => ({
  layer,
  closed: open ? false : closed,
  decimal,
  onNote: note,
});

/** The runs in all of the files, less those that never move. */
export function loadAllRuns(paths: readonly string[], { columns, decimal, timeUnit }: ReadFlags): Run[] {
  const progress = showProgress('Reading');
  const runs = paths.flatMap((path, i) => {
    const onProgress = (done: number, total: number): void => progress(i + done / total, paths.length);
    const loaded = loadRuns(path, { columns, decimal, timeUnit, onNote: note, onProgress });
    if (paths.length > 1) onProgress(1, 1);
    return loaded;
  });
  const moving = runs.filter(({ samples }) =>
    samples.some(({ position }) => AXES.some((axis) => position[axis] !== samples[0].position[axis])),
  );
  if (moving.length === 0) throw new InputError(`${paths.join(', ')}: nothing moves`);
  for (const run of runs) if (!moving.includes(run)) note(`left out ${quote(run.name)}: it never moves`);
  return moving;
}
