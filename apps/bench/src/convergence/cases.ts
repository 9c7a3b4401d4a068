import { geometricMean } from '../accuracy/table.js';
import { type Kind, type Scene, simulate } from '../predictor/motion/scenes.js';
import { recordTrial, type Trial } from './trial.js';

/** Simulated motion, and how rough it may be drawn. Within that, the less error the better. */
export interface Case {
  name: string;
  trials: Trial[];
  roughness: number;
  jolt: number;
}

/** The most roughness on a known route and with a course: a little under the 2.5 and 3.5 that are asked of real laps. */
const [ROUTE, COURSE] = [2.25, 3.15];
/** The most jolt on a route, of the 4 that is asked. Simulated cars hit fewer things, so a jolt stands out more. */
const JOLTS = { car: 5.2, kart: 3.6 };
/** The most roughness elsewhere, as a share of a straight line's, and in any case. */
const [FIRST_LAP, ACTION, ROUGHEST] = [0.5, 0.75, 10];
const WARM_UP = 3000;
/** The scenes in each case. */
const [LATER_LAPS, FIRST_LAPS, MATCHES] = [32, 12, 8];

/** Scenes that are reported cleanly. Noise in the truth would pass for room to be rough. */
function scenesOf(kind: Kind, count: number): Scene[] {
  const scenes: Scene[] = [];
  for (let seed = 1; scenes.length < count; seed++) {
    const scene = simulate(kind, seed);
    if (scene.isClean && (!scene.lap || scene.runs.length === 1)) scenes.push(scene);
  }
  return scenes;
}

const sending = (latency: number, interval: number) => ({
  interval,
  link: { latency, jitter: latency / 10, loss: 0.01 },
});

const lineRoughnessOf = (trials: Trial[]): number => geometricMean(trials.map(({ lineRoughness }) => lineRoughness));

function* raceCases(kind: keyof typeof JOLTS): Generator<Case> {
  const scenes = scenesOf(kind, LATER_LAPS);
  for (const latency of [55, 275, 1100, 2750, 5500]) {
    const link = sending(latency, 100);
    const later = scenes.map(({ runs, lap = 0 }) => recordTrial(runs[0], {}, link, 1.3 * lap + latency, 2.6 * lap));
    yield { name: `${kind}, later laps, ${latency} ms`, trials: later, roughness: ROUTE, jolt: JOLTS[kind] };
    if (latency > 3000) continue;
    const [guided, blind] = [true, false].map((isGuided) =>
      scenes
        .slice(0, FIRST_LAPS)
        .map(({ runs, course, lap = 0 }) =>
          recordTrial(runs[0], isGuided ? { course } : {}, link, WARM_UP + latency, lap),
        ),
    );
    yield { name: `${kind}, course, ${latency} ms`, trials: guided, roughness: COURSE, jolt: Infinity };
    yield {
      name: `${kind}, first lap, ${latency} ms`,
      trials: blind,
      roughness: Math.min(FIRST_LAP * lineRoughnessOf(blind), ROUGHEST),
      jolt: Infinity,
    };
  }
}

function* matchCases(kind: Kind): Generator<Case> {
  const scenes = scenesOf(kind, MATCHES);
  for (const latency of [55, 165, 400]) {
    const trials = scenes.map(({ runs }) => recordTrial(runs[0], {}, sending(latency, 50), WARM_UP, Infinity));
    yield {
      name: `${kind}, ${latency} ms`,
      trials,
      roughness: Math.min(ACTION * lineRoughnessOf(trials), ROUGHEST),
      jolt: Infinity,
    };
  }
}

export const simulateCases = (): Case[] => [
  ...(['car', 'kart'] as const).flatMap((kind) => [...raceCases(kind)]),
  ...(['rover', 'ball', 'shooter', 'platformer', 'walker'] as const).flatMap((kind) => [...matchCases(kind)]),
];
