import { basename } from 'node:path';
import { AXES, quantile, smallest } from '../maths.js';
import type { Run, Sample } from '../replay/run.js';
import { hasPlane, POSITION_NAMES, TIME_NAMES, VELOCITY_NAMES } from './columns.js';
import type { Layout } from './header.js';
import { PackedRun } from './packed-run.js';
import { faultIn, type Note, noDataIn, openSource, quote, type ReadOptions, type Source } from './source.js';
import { type Cells, readTable, type Table } from './table.js';
import { createTimeColumn } from './time-column.js';
import { msPerUnit } from './time-unit.js';
import { faultOfVelocities, measureUnit } from './velocities.js';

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
/** A hole is this many usual steps, and this many ms, with no row. */
const [HOLE_RATIO, SHORTEST_HOLE] = [5, 1000];

const [YES, NO] = [/^(1([.,]0*)?|true|yes)$/i, /^(0([.,]0*)?|false|no|)$/i];

/** Returns what makes a row into a sample. Columns that are of no use without others get a note. */
function sampleReader(table: Table<Field>, note: Note): (cells: Cells<Field>, time: number) => Sample {
  const hasVelocities = AXES.every((axis) => table.has(axis) === table.has(`v${axis}`));
  if (!hasVelocities && AXES.some((axis) => table.has(`v${axis}`))) {
    note('left out the velocities: their axes are not those of the positions');
  }
  if (!table.has('qw') && AXES.some((axis) => table.has(`q${axis}`))) note('left out the rotations: there is no qw');
  const radians = /^(deg|°)/.test(table.unitOf('angle') ?? '') ? Math.PI / 180 : 1;
  let hasNotedTeleport = false;

  return (cells: Cells<Field>, time: number): Sample => {
    const read = (field: Field): number => (table.has(field) ? cells.number(field) : 0);
    const sample: Sample = { time, position: { x: read('x'), y: read('y'), z: read('z') } };
    if (hasVelocities && (cells.text('vx') || cells.text('vy'))) {
      sample.velocity = { x: read('vx'), y: read('vy'), z: read('vz') };
    }
    if (cells.text('qw')) sample.rotation = { x: read('qx'), y: read('qy'), z: read('qz'), w: read('qw') };
    else if (cells.text('angle')) sample.rotation = read('angle') * radians;
    const teleport = cells.text('teleport');
    if (YES.test(teleport)) sample.teleport = true;
    else if (!NO.test(teleport) && !hasNotedTeleport) {
      hasNotedTeleport = true;
      note(`took ${quote(teleport)} on line ${cells.line} for no teleport. Write 1 or true for one`);
    }
    return sample;
  };
}

/** Marks a teleport at the end of each step whose value is over the limit, and counts them. */
function markOver(run: PackedRun, values: Float64Array, limit: number): number {
  let count = 0;
  for (const [i, value] of values.entries()) {
    if (!(value > limit)) continue;
    run.markTeleport(i + 1);
    count++;
  }
  return count;
}

function markJumps(run: PackedRun): number {
  const speeds = run.speeds();
  const moving = speeds.toSorted().subarray(speeds.reduce((count, speed) => count + Number(speed === 0), 0));
  return markOver(run, speeds, JUMP_RATIO * quantile(moving, 0.98));
}

/** Nobody knows where an entity went while it was not recorded, so that stretch is neither scored nor learned. */
function markHoles(run: PackedRun): number {
  const steps = run.steps();
  return markOver(run, steps, Math.max(SHORTEST_HOLE, HOLE_RATIO * quantile(steps, 0.5)));
}

function checkFormat(source: Source): void {
  if (/^\s*(<[?!]|<(svg|map|kml|gpx)\b|\{\s*"|\[\s*[[{])/.test(source.text.slice(0, 200))) {
    throw faultIn(source, 'is JSON or XML, but a run is a CSV with columns like t,x,y,z. A track goes after --course');
  }
  const version = /^\W*ghostline-recording (\d+)/i.exec(source.text.slice(0, 100))?.[1] ?? '1';
  if (version !== '1') throw faultIn(source, `is a recording of version ${version}, which needs a later Ghostline`, 1);
}

/** The runs of a table by id, with their times as written. */
function readEntities(
  source: Source,
  table: Table<Field>,
  readTime: (cells: Cells<Field>, last: number | undefined) => number,
  note: Note,
): [id: string, run: PackedRun][] {
  const readSample = sampleReader(table, note);
  const entities = new Map<string, PackedRun>();
  let repeats = 0;
  table.forEach((cells) => {
    const id = cells.text('id');
    const run = entities.get(id) ?? new PackedRun(basename(source.name) + (id && `: ${id}`));
    entities.set(id, run);
    const last = run.length > 0 ? run.timeAt(run.length - 1) : undefined;
    const sample = readSample(cells, readTime(cells, last));
    if (last !== undefined && sample.time < last) {
      const remedy = 'Sort the rows by time, and give each entity or run its own value in an "id" column';
      throw faultIn(source, `time goes back from ${last} to ${sample.time}. ${remedy}`, cells.line);
    }
    if (sample.time === last) repeats++;
    else run.push(sample);
  });

  const kept = [...entities].filter(([, run]) => run.length >= 2);
  if (kept.length === 0) {
    const remedy = entities.size > 1 ? '. If its id column only numbers the rows, skip that with --columns' : '';
    throw noDataIn(source, `holds no entity with two rows at different times${remedy}`);
  }
  if (kept.length < entities.size) note(`left out ${entities.size - kept.length} entities with a single row`);
  if (repeats > 0) note(`left out ${repeats} rows that repeat the time before. Several entities need an "id" column`);
  return kept;
}

export interface RunFile {
  runs: PackedRun[];
  /** The file's earliest time, in ms on its own clock. The runs' times count from it. */
  start: number;
}

export function readRunFile(path: string, options: ReadOptions): RunFile {
  const source = openSource(path);
  checkFormat(source);
  const table = readTable(source, LAYOUT, options);
  const note = (text: string): void => options.onNote?.(`${path}: ${text}`);
  const times = createTimeColumn<Field>(source, 'time', options);
  const entities = readEntities(source, table, times.read, note);
  const runs = entities.map(([, run]) => run);

  const longest = runs.reduce((a, b) => (b.length > a.length ? b : a));
  const clues = {
    stated: times.unit ?? table.unitOf('time'),
    step: quantile(longest.steps(), 0.5),
    measured: measureUnit(longest),
    line: times.firstLine,
  };
  const scale = msPerUnit(source, clues, options);
  const start = smallest(runs.map((run) => run.timeAt(0)));
  for (const [id, run] of entities) {
    run.retime((time) => (time - start) * scale);
    const whose = id ? ` of ${quote(id)}` : '';
    const jumps = table.has('teleport') ? 0 : markJumps(run);
    const holes = markHoles(run);
    const fault = faultOfVelocities(run);
    if (fault) run.dropVelocities();
    if (fault) note(`left out the velocities${whose}: ${fault}`);
    if (jumps > 0) note(`sudden jumps${whose} taken for teleports: ${jumps}`);
    if (holes > 0) note(`holes in the recording${whose}, left out: ${holes}`);
  }
  return { runs, start: start * scale };
}

/**
 * Reads a CSV of times and positions: one run for each entity in it. Times come back in ms from the file's earliest.
 *
 * @example
 * const [run] = loadRuns('lap.csv', { timeUnit: 's', onNote: console.warn });
 */
export function loadRuns(path: string, options: ReadOptions = {}): Run[] {
  return readRunFile(path, options).runs.map((run) => run.unpack());
}
