import { createRemotes, createRoutes, type SavedRoutes } from '@ghostline/core';
import type { PackedRun } from './files/packed-run.js';
import type { Note } from './files/source.js';
import { sum } from './maths.js';
import type { Sample } from './replay/run.js';

type Trail = SavedRoutes['trails'][number];

/** A route memory is emptied once it holds this many samples, so that a run of any length fits. Its trail breaks there. */
const SAMPLES_PER_BATCH = 20_000;
const ROWS_PER_REPORT = 5000;
/** The ms between the points of a strategy. Closer rows add little. */
const STRATEGY_SPACING = 100;

const rounded = (trail: Trail): Trail =>
  trail.map(([time, ...rest]) => [Number(time.toFixed(1)), ...rest.map((value) => Number(value.toPrecision(7)))]);

/** Plays each run into a route memory of its own, and yields the trails that it records. */
export function* learnTrails(
  runs: readonly PackedRun[],
  onProgress: (done: number, total: number) => void,
): Generator<Trail> {
  const total = sum(runs.map(({ length }) => length));
  let done = 0;
  for (const run of runs) {
    const routes = createRoutes({ capacity: 2 * SAMPLES_PER_BATCH });
    const remotes = createRemotes({ routes });
    for (let i = 0; i < run.length; i++) {
      if (done++ % ROWS_PER_REPORT === 0) onProgress(done - 1, total);
      const sample = run.at(i);
      remotes.receive('run', sample, sample.time);
      remotes.update(sample.time);
      if (routes.size < SAMPLES_PER_BATCH && i < run.length - 1) continue;
      yield* routes.save().trails.map(rounded);
      routes.clear();
    }
  }
  onProgress(total, total);
}

/** The first row of each `spacing` ms, and every teleport, up to a time. */
function thinned(run: PackedRun, spacing: number, until: number): Sample[] {
  const samples: Sample[] = [];
  let due = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < run.length && run.timeAt(i) <= until; i++) {
    const { time, position, teleport } = run.at(i);
    if (time < due && !teleport) continue;
    samples.push({ time, position, teleport });
    due = spacing * (Math.floor(time / spacing) + 1);
  }
  return samples;
}

/** `buildStrategies` holds all of its samples several times over, so long runs are cut down to about `most` in all. */
export function samplesForStrategies(runs: readonly PackedRun[], most: number, note: Note): (readonly Sample[])[] {
  if (sum(runs.map(({ length }) => length)) <= most) return runs.map((run) => run.unpack().samples);
  const share = Math.min(1, most / sum(runs.map((run) => Math.min(run.length, run.duration / STRATEGY_SPACING))));
  const part = share < 1 ? `, from the first ${Math.ceil(100 * share)}% of each` : '';
  note(`the runs are long, so strategies use one row in each ${STRATEGY_SPACING} ms${part}`);
  return runs.map((run) => thinned(run, STRATEGY_SPACING, run.timeAt(0) + share * run.duration));
}
