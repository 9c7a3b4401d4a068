import { createRemotes, createRoutes, type SavedRoutes } from '@ghostline/core';
import type { PackedRun } from './files/packed-run.js';
import { sum } from './maths.js';
import type { Sample } from './replay/run.js';

type Trail = SavedRoutes['trails'][number];

/** A route memory is emptied once it holds this many samples, so that a run of any length fits. Its trail breaks there. */
const SAMPLES_PER_BATCH = 20_000;
const ROWS_PER_REPORT = 5000;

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

/** The times and positions of a run, at the first row of each `spacing` ms and at every teleport. 0 keeps all. */
export function thinned(run: PackedRun, spacing: number): Sample[] {
  const samples: Sample[] = [];
  let due = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < run.length; i++) {
    const { time, position, teleport } = run.at(i);
    if (time < due && !teleport) continue;
    samples.push({ time, position, teleport });
    if (spacing > 0) due = spacing * (Math.floor(time / spacing) + 1);
  }
  return samples;
}
