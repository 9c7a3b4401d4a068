import { type Command, InvalidArgumentError, Option } from 'commander';
import { secondsOf } from '../compare/summary.js';
import type { CourseFileOptions } from '../files/course/options.js';
import { findMatches, type PackedMatch, readMatches, unpackMatch } from '../files/matches.js';
import type { PackedRun } from '../files/packed-run.js';
import { InputError, quote, type ReadOptions } from '../files/source.js';
import { AXES, distance, sum } from '../maths.js';
import { type Match, type Run, upOf } from '../replay/run.js';
import { note, showProgress } from './output.js';

export type ReadFlags = Omit<ReadOptions, 'onNote' | 'onProgress'>;

export interface CourseFlags {
  layer?: string;
  closed?: boolean;
  open?: boolean;
}

const UP_AXES = AXES.flatMap((axis) => [axis, `-${axis}`]);
/** Every frame of a match is held while it is scored: the most hours of one run, and of all of a match's together. */
const [LONGEST_HOURS, MOST_HOURS] = [4, 12];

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

export const noteMirrored = (path: string): void =>
  note(
    `${path}: put north on +z, which suits a left-handed world such as Babylon.js, but mirrors the course in a ` +
      'right-handed one such as Three.js. For that, pass --north -z to "ghostline course"',
  );

const moves = (run: PackedRun): boolean => distance(...run.bounds()) > 0;

/** The files that these paths stand for, so that no output overwrites one. */
export const filesIn = (paths: readonly string[]): string[] => findMatches(paths).flatMap(({ files }) => files);

/** The matches in a command's files and folders, less the runs that never move. */
export function readAllMatches(paths: readonly string[], { columns, decimal, timeUnit }: ReadFlags): PackedMatch[] {
  const all = readMatches(paths, { columns, decimal, timeUnit, onNote: note, onProgress: showProgress('Reading') });
  const moving = all
    .map(({ name, runs }) => ({ name, runs: runs.filter(moves) }))
    .filter(({ runs }) => runs.length > 0);
  if (moving.length === 0) throw new InputError(`${paths.join(', ')}: nothing moves`);
  for (const run of all.flatMap(({ runs }) => runs))
    if (!moves(run)) note(`left out ${quote(run.name)}: it never moves`);
  return moving;
}

export const loadAllMatches = (paths: readonly string[], flags: ReadFlags): Match[] =>
  readAllMatches(paths, flags).map(unpackMatch);

export function checkLength({ name, runs }: Match): void {
  const remedy = 'Split it, or check --time-unit';
  const endless = runs.find((one) => secondsOf(one) > LONGEST_HOURS * 3600);
  if (endless) throw new InputError(`${quote(endless.name)} lasts over ${LONGEST_HOURS} hours. ${remedy}`);
  if (sum(runs.map(secondsOf)) > MOST_HOURS * 3600) {
    throw new InputError(`the runs of ${quote(name)} add up to over ${MOST_HOURS} hours. ${remedy}`);
  }
}

export function chooseUp(runs: readonly Run[], given: string | undefined): number[] | undefined {
  if (given === 'y') return undefined;
  if (given) return AXES.map((axis) => (given.endsWith(axis) ? (given.startsWith('-') ? -1 : 1) : 0));
  const up = upOf(runs);
  if (up) note(`took ${AXES[up.indexOf(1)]} for up, as the runs spread least along it. For a side view, pass --up`);
  return up;
}

export function addUpFlag(command: Command): void {
  command.addOption(new Option('--up <axis>', 'which way is up (default: the axis of least spread)').choices(UP_AXES));
}
