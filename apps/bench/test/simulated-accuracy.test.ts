// Guards the shipped weights and convergence, on simulated games whose seeds training never draws.
import { exponential, straightLine } from '@ghostline/core';
import { measure, replayMatch } from '@ghostline/lab';
import { expect, it } from 'vitest';
import { geometricMean } from '../src/accuracy/table.js';
import { simulate } from '../src/predictor/motion/scenes.js';

// Each limit is up to a tenth above what was measured.
const LINE = { predictor: straightLine(), convergence: exponential({ response: 50 }), horizon: 9000 };

/** Our measures as shares of a straight line's, over four games. `setUp` gives our options and the span to score. */
function shares(kind, latency, interval, setUp = () => ({})) {
  const each = [-1, -2, -3, -4].map((seed) => {
    const scene = simulate(kind, seed);
    const { options = {}, runs = scene.runs, ...span } = setUp(scene);
    const sending = { interval, link: { latency, jitter: latency / 10, loss: 0.01 } };
    return [options, LINE].map((subject) =>
      measure(replayMatch({ name: kind, runs }, subject, sending), { skip: 3000, pathWindow: 0, ...span }),
    );
  });
  const share = (name) => geometricMean(each.map(([ours, line]) => ours[name] / line[name]));
  return { error: share('meanError'), roughness: share('roughness') };
}

it.each([
  ['rover', 0.52, 0.57],
  ['ball', 0.98, 1],
  ['shooter', 0.65, 0.7],
  ['platformer', 0.56, 0.64],
  ['walker', 0.8, 0.93],
  ['flyer', 0.6, 0.55],
])('a %s has under %f and %f of the error of a straight line at 50 and 150 ms, and is smoother', (kind, ...limits) => {
  for (const [i, latency] of [50, 150].entries()) {
    const { error, roughness } = shares(kind, latency, 50);
    expect.soft(error).toBeLessThan(limits[i]);
    expect.soft(roughness).toBeLessThan(1);
  }
});

it.each([
  ['car', 0.33, 0.34, 0.57],
  ['kart', 0.36, 0.5, 0.8],
])('a %s at 1 s has under %f of that error on later laps, %f with a course, and %f with neither', (kind, ...limits) => {
  const setUps = [
    ({ lap, runs }) => ({ from: Math.min(1.2 * lap, runs.at(-1).samples.at(-1).time - 10_000) }),
    ({ lap, course, runs }) => ({ to: 0.9 * lap, runs: [runs[0]], options: { course } }),
    ({ lap, runs }) => ({ to: 0.9 * lap, runs: [runs[0]] }),
  ];
  for (const [i, setUp] of setUps.entries()) {
    const { error, roughness } = shares(kind, 1000, 100, setUp);
    expect.soft(error).toBeLessThan(limits[i]);
    expect.soft(roughness).toBeLessThan(0.25);
  }
});
