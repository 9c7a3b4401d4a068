import { type Course, createRemotes, type Observation, type Predictor, type Vec3 } from '@ghostline/core';
import { createExampleTracker, type ExampleTracker } from '@ghostline/core/internal/predictor-training';
import { positionAfter, type Run, type Sample } from '../replay/run.js';
import { type Examples, pack } from './examples.js';

/** Runs on one clock, and how they are sent. */
export interface Scenario {
  runs: readonly Run[];
  course?: Course;
  up?: number[];
  /** The ms between snapshots. */
  interval: number;
  /** The least and the most age of a snapshot on arrival, in ms. */
  ages: readonly [number, number];
  /** The share of the snapshots that start a pair of examples. */
  share: number;
}

/** A forecast that waits for its entity's next snapshot. */
interface Unrevised {
  row: Float32Array;
  unit: number;
  group: string;
  index: number;
  shownAt: number;
}

const LOSS = 0.015;
/** The age is drawn again after about this many snapshots, so that each run is seen at many. */
const SNAPSHOTS_PER_AGE = 10;

/** The true position at a time after sample `from`, unless the run ends or jumps before it. */
function truthAt(samples: readonly Sample[], from: number, time: number): Vec3 | undefined {
  for (let i = from; i + 1 < samples.length && !samples[i + 1].teleport; i++) {
    if (samples[i + 1].time > time) return positionAfter(samples, i, time);
  }
  return undefined;
}

/** The indexes of the samples that are sent and not lost. */
function sent({ samples }: Run, interval: number, random: () => number): number[] {
  let due = -Infinity;
  return [...samples.keys()].filter((i) => {
    const { time, teleport } = samples[i];
    if (time < due && !teleport) return false;
    due = (Math.floor((time + 1) / interval) + 1) * interval - 1;
    return teleport || random() >= LOSS;
  });
}

/** Plays a scenario to the predictor, as a game would, and adds what it was asked and what came true. */
export function gather(examples: Examples, scenario: Scenario, random: () => number): void {
  const { runs, course, up, interval, ages, share } = scenario;
  const drawAge = (): number => ages[0] * (ages[1] / ages[0]) ** random();
  const first = examples.count;
  let age = 0;
  let latest: ExampleTracker | undefined;
  const predictor: Predictor = {
    name: 'training',
    convergence: false,
    createTracker(context) {
      const tracker = createExampleTracker(context);
      return {
        observe(observation: Observation): void {
          observation.age = age;
          tracker.observe(observation);
          latest = tracker;
        },
        // Nothing is drawn.
        sample(): void {},
      };
    },
  };
  const remotes = createRemotes({ predictor, course, up, faceTravel: false, onWarning() {} });
  const packets = runs.flatMap((run, id) =>
    sent(run, interval, random).map((i) => ({ id, i, sample: run.samples[i] })),
  );
  const unrevised = new Map<number, Unrevised>();
  let usualAge = drawAge();
  for (const { id, i, sample } of packets.sort((a, b) => a.sample.time - b.sample.time)) {
    if (random() * SNAPSHOTS_PER_AGE < 1) usualAge = drawAge();
    const earlier = unrevised.get(id);
    unrevised.delete(id);
    // A revision is of the same moment, so its snapshot is taken to be that much fresher.
    age = earlier ? earlier.shownAt - sample.time : usualAge;
    if (remotes.receive(id, sample, sample.time) !== 'accepted' || !(earlier || random() < share)) continue;
    // The middle position is the one most drawn.
    const index = earlier?.index ?? Math.round(2 * random());
    const example = latest?.example(index, (ms) => truthAt(runs[id].samples, i, sample.time + ms));
    if (!example) continue;
    const { unit, lead, hasRoute } = example;
    if (earlier) examples.add(earlier.row, pack(example, earlier.unit), earlier.group);
    else {
      const group = `${first} ${hasRoute[0]} ${Math.floor(Math.log(lead))}`;
      unrevised.set(id, { row: pack(example, unit), unit, group, index, shownAt: sample.time + age });
    }
  }
}
