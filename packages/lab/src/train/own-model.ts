// Goes on training the shipped predictor with a game's own runs, and scores it on runs that it has not seen.
import { type RemotesOptions, routeMemory, type SavedModel } from '@ghostline/core';
import { createRandom } from '@ghostline/core/internal/link';
import { decodeWeights, encodeWeights, SHIPPED_WEIGHTS, writeModel } from '@ghostline/core/internal/predictor-training';
import { secondsOf } from '../compare/summary.js';
import { InputError } from '../files/source.js';
import { mean, sum } from '../maths.js';
import { replayMatch } from '../replay/match.js';
import { type Measures, measure } from '../replay/measure.js';
import type { Match } from '../replay/run.js';
import { Examples } from './examples.js';
import { fit } from './fit.js';
import { gather } from './gather.js';

export interface Conditions {
  /** The one-way delays to score at, in ms. Training covers them, and some way beyond. */
  latencies: readonly number[];
  interval: number;
  up: number[] | undefined;
  steps: number;
  seed: number;
}

export type Scores = Pick<Measures, 'meanError' | 'stray' | 'roughness'>;

/** One in this many is left out. */
const HOLD_OUT = 4;
const RATE = 0.002;
/** Runs are played again, at other ages, until there are about this many pairs of examples. */
const WANTED_EXAMPLES = 200_000;
const MOST_PLAYS = 8;
/** With few examples, more steps would only learn them by heart. */
const EXAMPLES_PER_STEP = 20;
const FEWEST_EXAMPLES = 500;
/** The seconds at the start of each run that are played but not scored. */
const WARM_UP = 2;

/** Leaves out whole matches, as the runs of one share players and places; or else runs; or else the end of the only run. */
export function holdOut(matches: readonly Match[]): { training: Match[]; heldOut: Match[] } {
  const isHeldOut = (_: unknown, i: number, all: readonly unknown[]): boolean => (all.length - 1 - i) % HOLD_OUT === 0;
  const isKept = (item: unknown, i: number, all: readonly unknown[]): boolean => !isHeldOut(item, i, all);
  if (matches.length > 1) return { training: matches.filter(isKept), heldOut: matches.filter(isHeldOut) };
  const [{ name, runs }] = matches;
  if (runs.length > 1) {
    const [training, heldOut] = [isKept, isHeldOut].map((test) => runs.filter(test));
    return {
      training: [{ name, runs: training }],
      heldOut: [{ name: heldOut.map((run) => run.name).join(', '), runs: heldOut }],
    };
  }
  const { samples } = runs[0];
  const cut = Math.ceil(samples.length * (1 - 1 / HOLD_OUT));
  const part = (name: string, from: number, to?: number): Match[] => [
    { name, runs: [{ name, samples: samples.slice(from, to) }] },
  ];
  return { training: part(name, 0, cut), heldOut: part(`the last quarter of ${name}`, cut) };
}

export async function trainModel(
  matches: readonly Match[],
  { latencies, interval, up, steps, seed }: Conditions,
  onProgress: (done: number, total: number) => void,
): Promise<SavedModel> {
  const random = createRandom(seed, 0);
  const snapshots = sum(matches.flatMap(({ runs }) => runs.map((run) => (1000 * secondsOf(run)) / interval)));
  const share = Math.min(1, WANTED_EXAMPLES / snapshots);
  const [least, most] = [Math.min(...latencies), Math.max(...latencies)];
  const examples = new Examples();
  for (let play = 0; play < MOST_PLAYS && examples.count < WANTED_EXAMPLES / 2; play++) {
    onProgress(0, 1);
    for (const { runs } of matches) {
      gather(
        examples,
        { runs, up, interval, share, ages: [0.7 * least + interval / 2, 1.5 * most + interval] },
        random,
      );
      // A lost snapshot or a lag spike asks for longer leads, which must not be forgotten.
      gather(examples, { runs, up, interval, share: share / 8, ages: [most + interval, most + 2000] }, random);
    }
  }
  if (examples.count < FEWEST_EXAMPLES) {
    throw new InputError('the runs hold too little motion to train on. Record for longer, or check --time-unit');
  }
  const total = Math.min(steps, Math.ceil(examples.count / EXAMPLES_PER_STEP));
  const from = decodeWeights(SHIPPED_WEIGHTS);
  const weights = await fit(examples, {
    from,
    steps: total,
    rate: RATE,
    random,
    onProgress: (step) => onProgress(step, total),
  });
  return writeModel(encodeWeights(weights));
}

/** The matches with only their runs that last long enough to be scored. */
export function scorable(matches: readonly Match[], { latencies, interval }: Conditions): Match[] {
  const shortest = WARM_UP + 1 + (1.1 * Math.max(...latencies) + 2 * interval) / 1000;
  return matches
    .map(({ name, runs }) => ({
      name,
      runs: runs.filter((run) => run.samples.length > 1 && secondsOf(run) > shortest),
    }))
    .filter(({ runs }) => runs.length > 0);
}

/** Geometric means over the matches. With no model, it scores the shipped one. */
export function scoreModel(
  matches: readonly Match[],
  model: SavedModel | undefined,
  latency: number,
  conditions: Conditions,
): Scores {
  const { interval, up, seed } = conditions;
  const options: RemotesOptions = { predictor: routeMemory({ model }), up };
  const link = { latency, jitter: latency / 10, seed };
  const each = matches.map((match) =>
    measure(replayMatch(match, options, { interval, link }), { skip: 1000 * WARM_UP }),
  );
  const pool = (name: keyof Scores): number => Math.exp(mean(each.map((one) => Math.log(one[name]))));
  return { meanError: pool('meanError'), stray: pool('stray'), roughness: pool('roughness') };
}
