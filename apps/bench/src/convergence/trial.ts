// The predictor's work does not depend on the convergence. So it is done once, and each try replays only the blend.

import type { RemotesOptions } from '@ghostline/core';
import { type Convergence, type Correction, exponential, type Motion, straightLine } from '@ghostline/core';
import { type Frame, measure, type ReplayOptions, type Run, replay } from '@ghostline/lab';

/** A run's raw forecasts, and each correction as an offset from the new one. */
export interface Trial {
  frames: Frame[];
  corrections: Correction[];
  /** That of a straight line whose corrections fade over 50 ms. */
  lineRoughness: number;
  /** The true motion's mean change of step in a frame, and its 99.9th percentile. */
  trueBend: number;
  trueJolt: number;
}

export type Drawn = Record<'error' | 'roughness' | 'jolt', number>;

const still = (): Motion => ({ position: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 } });

function stop({ position, velocity }: Motion): void {
  position.x = position.y = position.z = velocity.x = velocity.y = velocity.z = 0;
}

function add(out: Motion, { position, velocity }: Motion, times: number): Motion {
  for (const axis of ['x', 'y', 'z'] as const) {
    out.position[axis] += times * position[axis];
    out.velocity[axis] += times * velocity[axis];
  }
  return out;
}

const NOWHERE = { sample: (_: number, out: Motion): void => stop(out) };

/** The size of each change of step along a path of x, y, z triples. */
function bendsOf(path: Float64Array): { mean: number; jolt: number } {
  const bends = new Float64Array(path.length / 3 - 2);
  const bendAt = (i: number): number => path[i] - 2 * path[i + 3] + path[i + 6];
  let sum = 0;
  for (let i = 0; i < bends.length; i++) {
    bends[i] = Math.sqrt(bendAt(3 * i) ** 2 + bendAt(3 * i + 1) ** 2 + bendAt(3 * i + 2) ** 2);
    sum += bends[i];
  }
  const mean = sum / bends.length;
  const hardest = bends.filter((bend) => bend >= mean).sort();
  return { mean, jolt: hardest[Math.max(0, hardest.length - 1 - Math.floor(bends.length / 1000))] };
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
  const truth = bendsOf(Float64Array.from(frames.flatMap(({ truth }) => [truth.x, truth.y, truth.z])));
  const lineRoughness = measure(line, { from, pathWindow: 0 }).roughness;
  return { frames, corrections, lineRoughness, trueBend: truth.mean, trueJolt: truth.jolt };
}

export function runTrial(trial: Trial, convergence: Convergence): Drawn {
  const { frames, corrections } = trial;
  const blend = convergence.createBlend();
  const [offset, from] = [still(), still()];
  const path = new Float64Array(3 * frames.length);
  let [next, error] = [0, 0];
  for (let i = 0; i < frames.length; i++) {
    const { time, drawn, truth } = frames[i];
    for (; next < corrections.length && corrections[next].time <= time; next++) {
      const correction = corrections[next];
      const jump = correction.from;
      stop(from);
      if (next > 0) blend.apply(correction.time, from);
      correction.from = add(from, jump, 1);
      blend.start(correction);
      correction.from = jump;
    }
    stop(offset);
    blend.apply(time, offset);
    path[3 * i] = drawn.x + offset.position.x;
    path[3 * i + 1] = drawn.y + offset.position.y;
    path[3 * i + 2] = drawn.z + offset.position.z;
    error += Math.sqrt(
      (path[3 * i] - truth.x) ** 2 + (path[3 * i + 1] - truth.y) ** 2 + (path[3 * i + 2] - truth.z) ** 2,
    );
  }
  const { mean, jolt } = bendsOf(path);
  return { error: error / frames.length, roughness: mean / trial.trueBend, jolt: jolt / trial.trueJolt };
}
