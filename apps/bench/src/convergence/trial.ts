// The predictor's work does not depend on the convergence. So it is done once, and each try replays only the blend.

import type { RemotesOptions } from '@ghostline/core';
import { type Convergence, type Correction, exponential, type Motion, straightLine, type Vec3 } from '@ghostline/core';
import { measure, type ReplayOptions, type Run, replay } from '@ghostline/lab';

/** A run's raw forecasts, and each correction as an offset from the new one. */
export interface Trial {
  /** Each frame's time; and its forecast and its true position, as x, y, z triples. */
  times: Float64Array;
  forecasts: Float64Array;
  truths: Float64Array;
  corrections: Correction[];
  /** Those of a straight line whose corrections fade over 50 ms. */
  lineError: number;
  lineRoughness: number;
  /** The true motion's mean change of step in a frame, and its 99.9th percentile. */
  trueBend: number;
  trueJolt: number;
}

/** `error` is a share of the straight line's. */
export type Drawn = Record<'error' | 'roughness' | 'jolt', number>;

const still = (): Motion => ({ position: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 } });

function stop({ position, velocity }: Motion): void {
  position.x = position.y = position.z = velocity.x = velocity.y = velocity.z = 0;
}

function addVector(out: Vec3, { x, y, z }: Vec3, times: number): void {
  out.x += times * x;
  out.y += times * y;
  out.z += times * z;
}

function add(out: Motion, { position, velocity }: Motion, times: number): Motion {
  addVector(out.position, position, times);
  addVector(out.velocity, velocity, times);
  return out;
}

const triples = (points: Vec3[]): Float64Array => Float64Array.from(points.flatMap(({ x, y, z }) => [x, y, z]));

const NOWHERE = { sample: (_: number, out: Motion): void => stop(out) };

/** The size of each change of step along a path of x, y, z triples. */
function bendsOf(path: Float64Array): { mean: number; jolt: number } {
  const count = path.length / 3 - 2;
  const bendAt = (i: number): number => path[i] - 2 * path[i + 3] + path[i + 6];
  // The largest thousandth, smallest first.
  const largest = new Float64Array(1 + Math.floor(count / 1000));
  let sum = 0;
  for (let i = 0; i < 3 * count; i += 3) {
    const bend = Math.sqrt(bendAt(i) ** 2 + bendAt(i + 1) ** 2 + bendAt(i + 2) ** 2);
    sum += bend;
    if (bend > largest[0]) largest.fill(bend, 0, 1).sort();
  }
  return { mean: sum / count, jolt: largest[0] };
}

/** Scores the frames from `from` up to `to`, in ms. */
export function recordTrial(
  run: Run,
  options: RemotesOptions,
  sending: ReplayOptions,
  from: number,
  to: number,
): Trial {
  const corrections: Correction[] = [];
  const recorder: Convergence = {
    name: 'recorder',
    createBlend: () => ({
      start(correction: Correction): void {
        const target = still();
        correction.to.sample(correction.time, target);
        corrections.push({ ...correction, from: add(add(still(), correction.from, 1), target, -1), to: NOWHERE });
      },
      apply(): void {},
    }),
  };
  const cut = { ...run, samples: run.samples.filter(({ time }) => time < to) };
  const frames = replay(cut, { ...options, convergence: recorder }, sending).frames.filter(({ time }) => time >= from);
  const line = replay(
    cut,
    { predictor: straightLine(), convergence: exponential({ response: 50 }), horizon: 9000 },
    sending,
  );
  const truths = triples(frames.map(({ truth }) => truth));
  const { mean, jolt } = bendsOf(truths);
  const { meanError, roughness } = measure(line, { from, pathWindow: 0 });
  return {
    times: Float64Array.from(frames, ({ time }) => time),
    forecasts: triples(frames.map(({ drawn }) => drawn)),
    truths,
    corrections,
    lineError: meanError,
    lineRoughness: roughness,
    trueBend: mean,
    trueJolt: jolt,
  };
}

export function runTrial(trial: Trial, convergence: Convergence): Drawn {
  const { times, truths, corrections } = trial;
  const blend = convergence.createBlend();
  const [offset, from] = [still(), still()];
  const path = trial.forecasts.slice();
  let [next, error] = [0, 0];
  for (let frame = 0, i = 0; frame < times.length; frame++, i += 3) {
    for (; next < corrections.length && corrections[next].time <= times[frame]; next++) {
      const correction = corrections[next];
      const jump = correction.from;
      stop(from);
      if (next > 0) blend.apply(correction.time, from);
      correction.from = add(from, jump, 1);
      blend.start(correction);
      correction.from = jump;
    }
    stop(offset);
    if (next > 0) blend.apply(times[frame], offset);
    path[i] += offset.position.x;
    path[i + 1] += offset.position.y;
    path[i + 2] += offset.position.z;
    error += Math.sqrt(
      (path[i] - truths[i]) ** 2 + (path[i + 1] - truths[i + 1]) ** 2 + (path[i + 2] - truths[i + 2]) ** 2,
    );
  }
  const { mean, jolt } = bendsOf(path);
  return {
    error: error / times.length / trial.lineError,
    roughness: mean / trial.trueBend,
    jolt: jolt / trial.trueJolt,
  };
}
