import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRemotes, routeMemory } from '@ghostline/core';
import {
  createExampleTracker,
  decodeWeights,
  EXAMPLE_PARTS,
  SHIPPED_WEIGHTS,
} from '@ghostline/core/internal/predictor-training';
import { init, numpy as np } from '@jax-js/jax';
import { describe, expect, it } from 'vitest';
import { toParameters } from '../src/train/fit.js';
import { forecast } from '../src/train/loss.js';
import { holdOut } from '../src/train/own-model.js';
import { file, folder } from './scratch.js';

const bin = fileURLToPath(new URL('../bin/ghostline.js', import.meta.url));
const ghostline = (...words) => spawnSync(process.execPath, [bin, ...words], { cwd: folder, encoding: 'utf8' });

it('training works out the same forecasts as the predictor, with a route and without', async () => {
  await init('wasm');
  const positionAt = (t) => [30 * Math.sin(t) + Math.sin(2.3 * t), 2 * Math.sin(2 * t), 20 * Math.cos(t)];
  const predictor = routeMemory();
  let [tracker, student] = [];
  const [played, taught] = [
    (context) => (tracker = predictor.createTracker(context)),
    (context) => (student = createExampleTracker(context)),
  ].map((createTracker) => createRemotes({ predictor: { name: 'spy', createTracker }, convergence: false }));
  const routes = [];
  for (let time = 0; time < 12_000; time += 100) {
    for (const remotes of [played, taught]) remotes.receive(0, { time, position: positionAt(time / 1000) }, time + 400);
    if (time % 1500 !== 1000) continue;
    const drawn = { position: {}, velocity: {} };
    // With the predictor's own forecast for the truth, training must find no miss.
    const example = student.example(1, (ms) => {
      tracker.sample(time + ms, drawn);
      return drawn.position;
    });
    const tables = Object.keys(EXAMPLE_PARTS).map((part) =>
      np.array(Float32Array.from(example[part])).reshape([1, -1]),
    );
    const position = forecast(toParameters(decodeWeights(SHIPPED_WEIGHTS)), tables).dataSync();
    expect([...position]).toEqual(example.truth.map((value) => expect.closeTo(value, 3)));
    routes.push(example.hasRoute[0]);
  }
  expect(new Set(routes)).toEqual(new Set([0, 1]));
});

describe('what is left out', () => {
  const run = (name, length = 2) => ({ name, samples: Array.from({ length }, (_, time) => ({ time })) });
  const names = (matches) => matches.flatMap(({ runs }) => runs.map(({ name }) => name)).join('');

  it('is a quarter of the matches, whole', () => {
    const { training, heldOut } = holdOut(
      [...'abcde'].map((name) => ({ name, runs: [run(name), run(name.toUpperCase())] })),
    );
    expect([names(training), names(heldOut)]).toEqual(['bBcCdD', 'aAeE']);
  });

  it('is a quarter of the runs of a single match', () => {
    const { training, heldOut } = holdOut([{ name: 'match', runs: [...'abcd'].map((name) => run(name)) }]);
    expect([names(training), names(heldOut)]).toEqual(['abc', 'd']);
  });

  it('is the end of a single run', () => {
    const { training, heldOut } = holdOut([{ name: 'match', runs: [run('a', 8)] }]);
    expect([training, heldOut].map(([{ runs }]) => runs[0].samples.map(({ time }) => time))).toEqual([
      [0, 1, 2, 3, 4, 5],
      [6, 7],
    ]);
  });
});

describe('ghostline train', () => {
  /** A game with a habit that no simulation has: its players sway to a fixed, quick beat. */
  function swaying(name, phase, seconds = 40) {
    const rows = Array.from({ length: 20 * seconds }, (_, i) => {
      const t = i / 20;
      return [t, 3 * t + 0.2 * Math.sin(14 * t + phase), 0, 0.2 * Math.cos(14 * t + phase)].join();
    });
    return file(`t,x,y,z\n${rows.join('\n')}`, name);
  }
  const runs = [0, 1, 2].map((phase) => swaying(`sway${phase}.csv`, phase));

  it('writes a model that has less error on the run left out, and that the game and compare load', () => {
    const { status, stdout } = ghostline(
      'train',
      ...runs,
      '-o',
      'model.json',
      '--latency',
      '150',
      '--steps',
      '150',
      '--json',
    );
    expect(status).toBe(0);
    const { heldOut, outcomes } = JSON.parse(stdout);
    expect(heldOut).toEqual([expect.stringContaining('sway2')]);
    expect(outcomes[0].after.meanError).toBeLessThan(0.7 * outcomes[0].before.meanError);
    expect(routeMemory({ model: readFileSync(join(folder, 'model.json'), 'utf8') }).name).toBe('routeMemory');

    const { ranking, code } = JSON.parse(
      ghostline('compare', runs[2], '--model', 'model.json', '--latency', '150', '--interval', '50', '--json').stdout,
    );
    const errorOf = (predictor) =>
      ranking.find((row) => row.predictor === predictor && !row.convergence && !row.delay).meanError;
    expect(errorOf('routeMemory({ model })')).toBeLessThan(0.7 * errorOf('routeMemory()'));
    expect(code).toContain('routeMemory({ model })');
  });

  it.each([
    [[swaying('short.csv', 0, 4), '-o', 'no.json'], /too short to score/],
    [[swaying('tiny.csv', 0, 1), runs[0], '-o', 'no.json'], /too little motion/],
    [[...runs, '-o', 'no.json', '--latency', '50,soon'], /--latency.*number from 0/],
    [[...runs, '-o', runs[0]], /is also an input/],
  ])('refuses bad input by cause, and writes nothing (%#)', (words, message) => {
    const { status, stderr } = ghostline('train', ...words);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(existsSync(join(folder, 'no.json'))).toBe(false);
  });
});
