import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { withModel } from '../compare/candidates.js';
import { type Comparison, compare, type Trial } from '../compare/compare.js';
import { describeMatches, figure, secondsOf, writeSummary } from '../compare/summary.js';
import { faultIn, InputError, openSource } from '../files/source.js';
import { loadTrace } from '../files/traces.js';
import { LINK_PRESETS, type LinkOptions, type LinkPresetName } from '../link/index.js';
import { flattestAxis, quantile } from '../maths.js';
import type { Run } from '../replay/run.js';
import {
  addCourseFlags,
  addReadFlags,
  addUpFlag,
  type CourseFlags,
  checkLength,
  chooseUp,
  courseOptions,
  filesIn,
  loadAllMatches,
  noteMirrored,
  numberBetween,
  type ReadFlags,
} from './flags.js';
import { note, prepareOutput, printJson, showProgress } from './output.js';

interface Flags extends CourseFlags, ReadFlags {
  course?: string;
  model?: string;
  link?: string;
  latency?: number;
  interval: number;
  skip: number;
  seed: number;
  up?: string;
  json?: boolean;
  html?: string;
}

const PRESETS = Object.keys(LINK_PRESETS).join(', ');
const DEFAULT_LATENCY = 250;
/** A course does not fit runs that are usually further from it than this share of its length. */
const FARTHEST = 0.02;

const HELP = `
A run is a CSV with the columns t, x, y and perhaps z, vx, vy, vz and id, or what
the recorder of @ghostline/lab saves. The entities of one file, or all the CSVs of
one folder, are a match: they share a clock, and are replayed together. With no
--link, the link has ${DEFAULT_LATENCY} ms of latency, a tenth of that as jitter, and 2% loss.

Examples:
  ghostline compare
  ghostline compare race.csv --latency 500 --html report.html
  ghostline compare matches/ --latency 150 --interval 50
  ghostline compare lap*.csv --course track.svg --link 3g --json`;

const botFile = (name: string): string => fileURLToPath(new URL(`../../data/${name}`, import.meta.url));

function chooseLink({ link: given, latency, decimal }: Flags): { settings: LinkOptions; name: string } {
  if (given === undefined) {
    const delay = latency ?? DEFAULT_LATENCY;
    return { settings: { latency: delay, jitter: delay / 10, loss: 0.02 }, name: 'a simulated link' };
  }
  const key = given.toLowerCase().replace('-', '');
  if (Object.hasOwn(LINK_PRESETS, key)) {
    const preset = LINK_PRESETS[key as LinkPresetName];
    return { settings: { ...preset, latency: latency ?? preset.latency }, name: `the ${key} preset` };
  }
  if (!existsSync(given)) throw new InputError(`--link ${given} is neither a file nor a preset (${PRESETS})`);
  const trace = loadTrace(given, { decimal, onNote: note });
  return { settings: { trace, latency: latency ?? 0 }, name: `the trace ${basename(given)}` };
}

function describeLink({ trace, latency, jitter = 0, loss = 0 }: LinkOptions): string {
  if (trace) return latency ? ` plus ${latency} ms` : '';
  return ` (${latency} ± ${jitter} ms one way, ${Number((100 * loss).toFixed(2))}% loss)`;
}

async function loadCourseFor(
  runs: readonly Run[],
  path: string,
  flags: Flags,
): Promise<Pick<Trial, 'course' | 'courseFlags'>> {
  // The parsers are slow to load, so only a course pays for them.
  const { layOnGround, readCourse } = await import('../files/course/course.js');
  const read = readCourse(path, courseOptions(flags));
  let { course } = read;
  const courseFlags = (['closed', 'open'] as const).filter((name) => flags[name]).map((name) => `--${name}`);
  if (flags.layer) courseFlags.push(`--layer ${JSON.stringify(flags.layer)}`);
  if (flags.decimal) courseFlags.push(`--decimal ${flags.decimal}`);
  const all = runs.flatMap(({ samples }) => samples.map(({ position }) => position));
  if (flattestAxis(course.points) === 'z' && flattestAxis(all) === 'y') {
    course = layOnGround(course);
    courseFlags.push('--plane xz');
    note(`${path}: laid on x-z, like the runs. Pass --plane xz to "ghostline course" for the same`);
    if (read.isGeographic) noteMirrored(path);
  }
  const some = all.filter((_, i) => i % Math.ceil(all.length / 200) === 0);
  const gap = quantile(
    some.map((position) => course.project(position).gap),
    0.5,
  );
  if (gap <= Math.max(FARTHEST * course.length, course.widthAt(0) ?? 0)) return { course, courseFlags };
  throw new InputError(
    `${path}: the runs are usually ${figure(gap)} from this course. It needs their origin, axes and unit`,
  );
}

function loadModel(path: string): Trial['trained'] {
  const source = openSource(path);
  const trained = withModel(basename(path), source.text);
  try {
    trained.create();
  } catch (error) {
    throw error instanceof TypeError ? faultIn(source, error.message.replace(/^Ghostline: /, '')) : error;
  }
  return trained;
}

const toJson = ({ matches, ranking, code }: Comparison): object => ({
  runs: matches.flatMap(({ name: match, runs }) =>
    runs.map((run) => ({ name: run.name, match, samples: run.samples.length, seconds: secondsOf(run) })),
  ),
  ranking: ranking.map(({ predictor, convergence, delay, score, measures }) => ({
    predictor: predictor.code,
    convergence: convergence?.code ?? null,
    delay: delay ?? 0,
    score,
    ...measures,
    offCourse: measures.offCourse ?? null,
  })),
  code,
});

async function run(given: string[], flags: Flags): Promise<void> {
  const usesBots = given.length === 0;
  const paths = usesBots ? [botFile('bot-laps.csv')] : given;
  const coursePath = flags.course ?? (usesBots ? botFile('bot-course.json') : undefined);
  const inputs = [...filesIn(paths), coursePath ?? [], flags.link ?? [], flags.model ?? []].flat();
  const write = flags.html === undefined ? undefined : prepareOutput(flags.html, inputs);
  if (!Number.isInteger(flags.seed)) throw new InputError('--seed takes a whole number');
  if (coursePath === undefined && (flags.layer || flags.closed || flags.open)) {
    throw new InputError('--layer, --closed and --open describe a course: name its file with --course');
  }
  const { settings, name } = chooseLink(flags);
  const trained = flags.model === undefined ? undefined : loadModel(flags.model);
  const matches = loadAllMatches(paths, flags);
  for (const match of matches) checkLength(match);
  const runs = matches.flatMap((match) => match.runs);
  const { course, courseFlags } = coursePath === undefined ? {} : await loadCourseFor(runs, coursePath, flags);

  const { interval, seed } = flags;
  const up = chooseUp(runs, flags.up);
  const trial = {
    matches,
    up,
    trained,
    course,
    courseFlags,
    link: { ...settings, seed },
    interval,
    skip: flags.skip * 1000,
  };
  const comparison = compare(trial, { onProgress: showProgress('Comparing'), onNote: note });
  const what = `${usesBots ? 'Bot laps: ' : ''}${describeMatches(comparison.matches)}`;
  const conditions = `${what}, sent every ${interval} ms over ${name}${describeLink(settings)}.`;
  if (flags.json) {
    const link = { ...settings, trace: settings.trace && flags.link, seed };
    printJson({ format: 'ghostline-comparison', version: 1, link, interval, ...toJson(comparison) });
  } else console.log(writeSummary(comparison, conditions.replace(/\p{Cc}/gu, ' ')));
  // The plotting library is slow to load, so only a report pays for it.
  if (write) write((await import('../report/report.js')).writeReport(comparison, conditions, trial));
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('Rank predictors and convergences on recorded runs, and print the best as code')
    .argument('[runs...]', 'CSV files of times and positions, or folders of them (default: bot laps)')
    .option('--course <file>', 'the track, in any form that "ghostline course" reads')
    .option('--model <file>', 'also rank route memory with this model, from "ghostline train"')
    .option('--link <preset|file>', `${PRESETS}, or a trace file`)
    .option('--latency <ms>', "the one-way delay; replaces a preset's, and adds to a trace's", numberBetween(0, 60_000))
    .option('--interval <ms>', 'the time between snapshots', numberBetween(1, 60_000), 100)
    .option(
      '--skip <seconds>',
      'how much of the start of each run is played but not scored',
      numberBetween(0, 86_400),
      2,
    )
    .option('--seed <number>', "the seed of the link's luck", numberBetween(0, 2 ** 31), 1)
    .option('--json', 'print every measure as JSON')
    .option('--html <file>', 'also write a report with plots')
    .addHelpText('after', HELP)
    .action(run);
  addUpFlag(command);
  addCourseFlags(command.optionsGroup('If the course is ambiguous:'));
  addReadFlags(command, 'runs');
}
