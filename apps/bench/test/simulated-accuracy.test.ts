// Guards the shipped weights and convergence, on simulated games whose seeds training never draws.
import { exponential, straightLine } from '@ghostline/core';
import { measure, replayMatch } from '@ghostline/lab';
import { expect, it } from 'vitest';
import { simulate } from '../src/predictor/motion/scenes.js';

const LINE = { predictor: straightLine(), convergence: exponential({ response: 50 }), horizon: 9000 };
const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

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
  ['rover', 9, 9],
  ['ball', 9, 9],
  ['shooter', 9, 9],
  ['platformer', 9, 9],
  ['walker', 9, 9],
  ['flyer', 9, 9],
])('a %s has under %f and %f of the error of a straight line at 50 and 150 ms, and is smoother', (kind, ...limits) => {
  for (const [i, latency] of [50, 150].entries()) {
    const { error, roughness } = shares(kind, latency, 50);
    console.log('SHARE', kind, latency, error, roughness);
    expect.soft(error).toBeLessThan(limits[i]);
    expect.soft(roughness).toBeLessThan(1);
  }
});

it.each([
  ['car', 9, 9, 9],
  ['kart', 9, 9, 9],
])('a %s at 1 s has under %f of that error on later laps, %f with a course, and %f with neither', (kind, ...limits) => {
  const setUps = [
    ({ lap }) => ({ from: 1.2 * lap }),
    ({ lap, course, runs }) => ({ to: 0.9 * lap, runs: [runs[0]], options: { course } }),
    ({ lap, runs }) => ({ to: 0.9 * lap, runs: [runs[0]] }),
  ];
  for (const [i, setUp] of setUps.entries()) {
    const { error, roughness } = shares(kind, 1000, 100, setUp);
    console.log('SHARE', kind, i, error, roughness);
    expect.soft(error).toBeLessThan(limits[i]);
    expect.soft(roughness).toBeLessThan(0.6);
  }
});
