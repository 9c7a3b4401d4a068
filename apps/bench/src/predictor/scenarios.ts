import type { Scenario } from '@ghostline/lab/internal/train';
import type { Random } from './motion/random.js';
import { type Kind, simulate } from './motion/scenes.js';

interface Sampling {
  /** Of every hundred scenes. */
  scenes: number;
  /** The ms between snapshots, and the range of their ages. */
  intervals: number[];
  ages: [number, number];
}

const RACING = [100, 100, 100, 100, 50];
const ACTION = [50, 50, 50, 50, 100, 100, 1000 / 30, 1000 / 60];

const SAMPLING: Record<Kind, Sampling> = {
  car: { scenes: 24, intervals: RACING, ages: [70, 6000] },
  kart: { scenes: 28, intervals: RACING, ages: [70, 6000] },
  rover: { scenes: 7, intervals: ACTION, ages: [35, 500] },
  ball: { scenes: 6, intervals: ACTION, ages: [35, 500] },
  shooter: { scenes: 11, intervals: ACTION, ages: [35, 400] },
  platformer: { scenes: 11, intervals: ACTION, ages: [35, 400] },
  walker: { scenes: 7, intervals: ACTION, ages: [35, 2500] },
  flyer: { scenes: 6, intervals: [...ACTION, 200], ages: [35, 4000] },
  scripted: { scenes: 4, intervals: [...ACTION, 200], ages: [35, 3000] },
};

const KINDS = Object.entries(SAMPLING).flatMap(([kind, { scenes }]) => new Array<Kind>(scenes).fill(kind as Kind));
/** About this many examples are taken from a race, and half as many from any other scene. */
const EXAMPLES_PER_RACE = 500;

export function randomScenario(random: Random): Scenario {
  const kind = random.pick(KINDS);
  const { runs, course } = simulate(kind, Math.floor(random.next() * 2 ** 31));
  const { intervals, ages } = SAMPLING[kind];
  const interval = random.pick(intervals);
  const snapshots = runs.reduce(
    (sum, { samples }) => sum + (samples[samples.length - 1].time - samples[0].time) / interval,
    0,
  );
  return {
    runs,
    course: random.chance(0.55) ? course : undefined,
    interval,
    // Any game may have a lag spike.
    ages: random.chance(0.15) ? [ages[0], Math.max(ages[1], 3000)] : ages,
    share: EXAMPLES_PER_RACE / (course ? 1 : 1.5) / snapshots,
  };
}
