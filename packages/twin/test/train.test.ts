import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createTwin, networkEngine } from '../src/index.js';
import { createNetwork } from '../src/network/infer.js';
import { packWeights, unpackWeights } from '../src/network/weights.js';
import { evaluate, splitRecordings, trainEngine } from '../src/train/index.js';
import { createLearner } from '../src/train/learner.js';
import { encoding, exact, play, push } from './game.js';

const recordingOf = (goal) => ({ race: `race ${goal}`, driver: `driver ${goal}`, world: goal, states: play(goal) });
const data = { training: [-40, -25, -10, 10, 25, 40].map(recordingOf), validation: [recordingOf(-18)] };
const distance = (a, b) => Math.abs(a.x - b.x);
const target = ({ next, world }) => [push(next.physics, world)];
const lesson = { model: exact, engine: 'behaviour', encoding, rollOut: 20, distance, target };
const quick = { ...data, hidden: 12, rounds: 4, examples: 2000 };
const sum = (values) => values.reduce((total, value) => total + value);

describe.each(['windowed', 'recurrent'])('a %s network', (kind) => {
  it('learns to play a race that it never saw', async () => {
    const weights = JSON.parse(JSON.stringify(await trainEngine(lesson, { ...quick, kind })));
    const error = (model) =>
      sum(evaluate(model, [recordingOf(30)], { outages: [20], distance, spacing: 5, history: 3 })[0]);
    expect(error({ ...exact, behaviour: networkEngine(encoding, weights) })).toBeLessThan(error(exact) / 3);
  });

  it("infers from saved weights what the trainer's library does", async () => {
    const shape = { kind, frames: 3, frameSize: 2, contextSize: 1, hidden: 8, outputs: 2 };
    const examples = Array.from({ length: 32 }, (_, n) => {
      const inputs = Array.from({ length: 7 }, (_, i) => 5 + i * Math.sin(n * (i + 1)));
      return { inputs, targets: [inputs[1] * inputs[4], inputs[6] - inputs[2]] };
    });
    let count = 0;
    const learner = await createLearner(shape, examples, () => (++count * 0.618) % 1);
    for (let i = 0; i < 40; i++) learner.learn(examples, 0.02);
    const network = createNetwork(shape, unpackWeights(packWeights('test', shape, learner.arrays())).arrays);
    for (const { inputs } of examples) {
      expect([...network(inputs)]).toEqual(learner.answer(inputs).map((value) => expect.closeTo(value, 3)));
    }
    learner.dispose();
  });
});

describe('training', () => {
  const tiny = { ...quick, rounds: 2, examples: 200 };

  it('repeats with a seed', async () => {
    const values = [];
    for (const seed of [1, 1, 2]) values.push((await trainEngine(lesson, { ...tiny, seed })).values);
    expect(values[0]).toBe(values[1]);
    expect(values[0]).not.toBe(values[2]);
  });

  it('stops when validation no longer improves', async () => {
    const progress = [];
    const worsening = { ...lesson, distance: () => progress.length };
    await trainEngine(worsening, { ...tiny, rounds: 9, patience: 2, onProgress: (each) => progress.push(each.isBest) });
    expect(progress).toEqual([true, false, false]);
  });

  it('lets no window or roll-out cross two races', async () => {
    const marked = (goal) => ({
      ...recordingOf(goal),
      states: play(goal, 25).map((state) => ({ ...state, points: goal })),
    });
    const seen = new Set();
    const spy = (step, recorded) => {
      for (const { rules } of [step.past(2), step.past(0), recorded(1)]) seen.add(`${step.world} ${rules}`);
      return target(step);
    };
    const spying = { ...lesson, model: { ...exact, rules: undefined }, target: spy };
    await trainEngine(spying, { ...tiny, training: [marked(1), marked(2)] });
    expect([...seen].sort()).toEqual(['1 1', '2 2']);
  });

  it('splits by race and driver', () => {
    const all = ['a1', 'a2', 'b1', 'b2'].map(([race, driver]) => ({ race, driver }));
    expect(splitRecordings(all, { races: ['b'], drivers: ['2'] })).toEqual({ kept: [all[0]], heldOut: [all[3]] });
    expect(splitRecordings(all, { drivers: ['2'] })).toEqual({ kept: [all[0], all[2]], heldOut: [all[1], all[3]] });
    expect(() => splitRecordings(all, { races: ['c'] })).toThrow('held out');
  });

  it('refuses a leak into validation, short recordings and numbers that are not finite', async () => {
    const leak = [{ ...recordingOf(3), driver: 'driver 10' }];
    await expect(trainEngine(lesson, { ...tiny, validation: leak })).rejects.toThrow('each validation driver');
    await expect(trainEngine({ ...lesson, rollOut: 90 }, tiny)).rejects.toThrow('93 ticks or more');
    await expect(trainEngine({ ...lesson, target: () => [Number.NaN] }, tiny)).rejects.toThrow(/"race .*finite/);
  });
});

describe('weights', () => {
  const stored = JSON.parse(readFileSync(new URL('fixtures/weights-v1.json', import.meta.url), 'utf8'));

  it('of version 1 still load', () => {
    // The fixture's one unit gives 1 + 2 × max(0, gap − 4) / 8.
    const twin = createTwin({ ...exact, behaviour: networkEngine(encoding, stored) });
    for (const tick of [0, 1, 2]) twin.observe(1, tick, { x: 0, v: 0, force: 0, points: 0 }, 20);
    expect(twin.predict(1, 3, 20).force).toBe(5);
  });

  it.each([
    [{ version: 2 }, "the weights' version must be 1"],
    [{ format: 'routes' }, "the weights' format"],
    [{ encoding: 'bead 0' }, 'must be "bead 1", but is "bead 0"'],
    [{ hidden: 2 }, 'the number of weights'],
    [{ frames: 1, contextSize: 2 }, 'frames must be 2 for "bead 1", but is 1'],
    [{ values: stored.values.slice(0, 16) }, 'the number of weights'],
    [{ values: '*' }, 'damaged'],
    [{ values: `//////${stored.values.slice(6)}` }, 'finite'],
  ])('are refused with %j', (change, message) => {
    expect(() => networkEngine(encoding, { ...stored, ...change })).toThrow(message);
  });
});

it('keeps the trainer out of what a server loads', () => {
  const importsOf = (url) => {
    const names = [...readFileSync(url, 'utf8').matchAll(/from '(.+)';/g)].map((match) => match[1]);
    return names.flatMap((name) => (name.startsWith('.') ? importsOf(new URL(name, url)) : name));
  };
  expect(new Set(importsOf(new URL('../dist/index.js', import.meta.url)))).toEqual(new Set(['@ghostline/core']));
  const training = new Set(importsOf(new URL('../dist/train/index.js', import.meta.url)));
  expect(training).toEqual(new Set(['@ghostline/core', '@ghostline/core/internal/trainer', '@jax-js/jax']));
});
