import { basename } from 'node:path';
import { betweenNeighbours, distance, magnitude, quantile, smallest } from '../maths.js';
import type { Run, Sample } from '../replay/run.js';
import { hasPlane, POSITION_NAMES, TIME_NAMES, VELOCITY_NAMES } from './columns.js';
import type { Layout } from './header.js';
import { faultIn, noDataIn, openSource, quote, type ReadOptions, type Source } from './source.js';
import { type Cells, readTable, type Table } from './table.js';
import { msPerUnit } from './time-unit.js';

const NAMES = {
  time: TIME_NAMES,
  ...POSITION_NAMES,
  ...VELOCITY_NAMES,
  qx: ['qx'],
  qy: ['qy'],
  qz: ['qz'],
  qw: ['qw'],
  angle: ['angle'],
  teleport: ['teleport'],
  id: ['id', 'entity', 'entityid', 'car', 'carid', 'player', 'playerid', 'driver', 'name'],
};
type Field = keyof typeof NAMES;

const LAYOUT: Layout<Field> = {
  names: NAMES,
  suffices: (has) => has('time') && hasPlane(has),
  example: 't,x,y,z',
  texts: ['id', 'teleport'],
};

/** A step this many times faster than nearly all others is a jump, not travel. */
const JUMP_RATIO = 5;
/** Velocities that are off by more than this factor are in another unit, such as km/h or pixels a frame. */
const VELOCITY_SLACK = 1.5;
/** A hole is this many usual steps, and this many ms, with no row. */
const [HOLE_RATIO, SHORTEST_HOLE] = [5, 1000];

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d+))?(Z|[+-]\d\d:\d\d)?$/;

/** An ISO 8601 time in ms. With no zone it is taken for UTC, so that the result is the same on every computer. */
function dateIn(cells: Cells<Field>): number | undefined {
  const [, day, time, fraction = '0', zone = 'Z'] = ISO_TIME.exec(cells.text('time')) ?? [];
  const whole = day ? Date.parse(`${day}T${time}${zone}`) : Number.NaN;
  return Number.isNaN(whole) ? undefined : whole + Number(`0.${fraction}e3`);
}

function readSample(cells: Cells<Field>, table: Table<Field>): Sample {
  const read = (field: Field): number => (table.has(field) ? cells.number(field) : 0);
  const sample: Sample = {
    time: dateIn(cells) ?? read('time'),
    position: { x: read('x'), y: read('y'), z: read('z') },
  };
  const hasAllVelocities = (['x', 'y', 'z'] as const).every((axis) => table.has(axis) === table.has(`v${axis}`));
  if (hasAllVelocities && (cells.text('vx') || cells.text('vy'))) {
    sample.velocity = { x: read('vx'), y: read('vy'), z: read('vz') };
  }
  if (cells.text('qw')) sample.rotation = { x: read('qx'), y: read('qy'), z: read('qz'), w: read('qw') };
  else if (cells.text('angle')) {
    sample.rotation = read('angle') * (/^(deg|°)/.test(table.unitOf('angle') ?? '') ? Math.PI / 180 : 1);
  }
  if (/^(1([.,]0*)?|true|yes)$/i.test(cells.text('teleport'))) sample.teleport = true;
  return sample;
}

const stepsOf = (samples: readonly Sample[]): number[] => betweenNeighbours(samples, (a, b) => b.time - a.time);
const speedsOf = (samples: readonly Sample[]): number[] =>
  betweenNeighbours(samples, (a, b) => distance(a.position, b.position) / (b.time - a.time));

/** The ms in one unit of time that make the stated velocities agree with the positions. */
function measureUnit(samples: readonly Sample[]): number | undefined {
  const ratios = speedsOf(samples).map((speed, i) => {
    const { velocity } = samples[i + 1];
    return velocity ? (1000 * speed) / magnitude(velocity) : 0;
  });
  return quantile(
    ratios.filter((ratio) => ratio > 0 && Number.isFinite(ratio)),
    0.5,
  );
}

function markJumps(samples: Sample[]): number {
  const speeds = speedsOf(samples);
  const limit = JUMP_RATIO * quantile(speeds.filter(Boolean), 0.98);
  const jumps = samples.filter((_, i) => speeds[i - 1] > limit);
  for (const sample of jumps) sample.teleport = true;
  return jumps.length;
}

/** Nobody knows where an entity went while it was not recorded, so that stretch is neither scored nor learned. */
function markHoles(samples: Sample[]): number {
  const steps = stepsOf(samples);
  const limit = Math.max(SHORTEST_HOLE, HOLE_RATIO * quantile(steps, 0.5));
  const returns = samples.filter((_, i) => steps[i - 1] > limit);
  for (const sample of returns) sample.teleport = true;
  return returns.length;
}

function checkFormat(source: Source): void {
  if (/^\s*(<[?!]|<(svg|map)\b|\{\s*"|\[\s*[[{])/.test(source.text.slice(0, 200))) {
    throw faultIn(source, 'is JSON or XML, but a run is a CSV with columns like t,x,y,z. A track goes after --course');
  }
  const version = /^\W*ghostline-recording (\d+)/i.exec(source.text.slice(0, 100))?.[1] ?? '1';
  if (version !== '1') throw faultIn(source, `is a recording of version ${version}, which needs a later Ghostline`, 1);
}

/** To the nanosecond, so that the same times in s and in ms give the same numbers. */
export const roundTime = (ms: number): number => Math.round(ms * 1e6) / 1e6;

export interface RunFile {
  runs: Run[];
  /** The file's earliest time, in ms on its own clock. The runs' times count from it. */
  start: number;
}

export function readRunFile(path: string, options: ReadOptions): RunFile {
  const source = openSource(path);
  checkFormat(source);
  const table = readTable(source, LAYOUT, options);
  const note = (text: string): void => options.onNote?.(`${path}: ${text}`);
  const entities = new Map<string, Sample[]>();
  let [firstLine, repeats] = [0, 0];
  let isDated: boolean | undefined;
  table.forEach((cells) => {
    firstLine ||= cells.line;
    const hasDate = dateIn(cells) !== undefined;
    isDated ??= hasDate;
    if (hasDate !== isDated) {
      throw faultIn(source, `time is ${quote(cells.text('time'))}, unlike that on line ${firstLine}`, cells.line);
    }
    const sample = readSample(cells, table);
    const samples = entities.get(cells.text('id')) ?? [];
    entities.set(cells.text('id'), samples);
    const last = samples.at(-1)?.time ?? Number.NEGATIVE_INFINITY;
    if (sample.time < last) {
      const remedy = 'Sort the rows by time, and give each entity or run its own value in an "id" column';
      throw faultIn(source, `time goes back from ${last} to ${sample.time}. ${remedy}`, cells.line);
    }
    if (sample.time === last) repeats++;
    else samples.push(sample);
  });

  const kept = [...entities].filter(([, samples]) => samples.length >= 2);
  if (kept.length === 0) {
    const remedy = entities.size > 1 ? '. If its id column only numbers the rows, skip that with --columns' : '';
    throw noDataIn(source, `holds no entity with two rows at different times${remedy}`);
  }
  if (kept.length < entities.size) note(`left out ${entities.size - kept.length} entities with a single row`);
  if (repeats > 0) note(`left out ${repeats} rows that repeat the time before. Several entities need an "id" column`);

  const longest = kept.map(([, samples]) => samples).reduce((a, b) => (b.length > a.length ? b : a));
  const step = quantile(stepsOf(longest), 0.5);
  const clues = {
    stated: isDated ? 'ms' : table.unitOf('time'),
    step,
    measured: measureUnit(longest),
    line: firstLine,
  };
  const scale = msPerUnit(source, clues, options);
  if (clues.measured !== undefined && Math.abs(Math.log(clues.measured / scale)) > Math.log(VELOCITY_SLACK)) {
    note(
      `left out the velocities: they are ${Number((scale / clues.measured).toPrecision(2))} times what the positions do per second`,
    );
    for (const [, samples] of kept) for (const sample of samples) sample.velocity = undefined;
  }
  const start = smallest(kept.map(([, samples]) => samples[0].time));
  const runs = kept.map(([id, samples]): Run => {
    for (const sample of samples) sample.time = roundTime((sample.time - start) * scale);
    const jumps = table.has('teleport') ? 0 : markJumps(samples);
    const holes = markHoles(samples);
    const whose = id ? ` of ${quote(id)}` : '';
    if (jumps > 0) note(`sudden jumps${whose} taken for teleports: ${jumps}`);
    if (holes > 0) note(`holes in the recording${whose}, left out: ${holes}`);
    return { name: id ? `${basename(path)}: ${id}` : basename(path), samples };
  });
  return { runs, start: start * scale };
}

/**
 * Reads a CSV of times and positions: one run for each entity in it. Times come back in ms from the file's earliest.
 *
 * @example
 * const [run] = loadRuns('lap.csv', { timeUnit: 's', onNote: console.warn });
 */
export function loadRuns(path: string, options: ReadOptions = {}): Run[] {
  return readRunFile(path, options).runs;
}
