import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { damagedData, damagedText, fuzz } from '../../core/test/support/damage.js';
import { createTwin, networkEngine } from '../src/index.js';
import { trainEngine } from '../src/train/index.js';
import { encoding, exact, play } from './game.js';

const stored = JSON.parse(readFileSync(new URL('fixtures/weights-v1.json', import.meta.url), 'utf8'));
const base64 = (floats) => Buffer.from(Float32Array.from(floats).buffer).toString('base64');

it('damaged weights load and predict finite states, or are refused by cause', () => {
  const values = fc.oneof(
    damagedText(stored.values),
    fc.array(fc.float(), { minLength: 16, maxLength: 16 }).map(base64),
  );
  fuzz(
    fc.oneof(
      damagedData(stored),
      values.map((text) => ({ ...stored, values: text })),
    ),
    {
      numRuns: 1500,
      load: (weights) => networkEngine(encoding, weights),
      loaded(behaviour) {
        const twin = createTwin({ ...exact, behaviour });
        for (const [tick, state] of play(20, 3).entries()) twin.observe(1, tick, state, 20);
        expect(Object.values(twin.predict(1, 12, 20)).every(Number.isFinite)).toBe(true);
      },
      refused: (error) => expect(error.message).toMatch(/^Ghostline: .*weight.* (must be .*, but is|are not base 64)/),
    },
  );
});

it('a network may have 1,000,000 weights, and no more', () => {
  // With one hidden unit, each input takes three numbers, each output four, and the rest three.
  const load = (contextSize, outputs) => () => {
    const shape = { contextSize, outputs };
    const values = base64(Array(3 * (2 + contextSize) + 4 * outputs + 3).fill(1));
    return networkEngine({ ...encoding, ...shape }, { ...stored, ...shape, values });
  };
  expect(load(333_329, 1)).not.toThrow();
  expect(load(333_328, 2)).toThrow('weights in a network must be 1000000 at most, but is 1000001');
  expect(() => networkEngine(encoding, { ...stored, values: 'A'.repeat(6_000_001) })).toThrow('6000000 at most');
});

it('a network that could not be loaded is not trained', async () => {
  const lesson = { model: exact, engine: 'behaviour', encoding, rollOut: 5, distance: () => 0, target: () => [0] };
  const [training, validation] = [10, 20].map((goal) => [
    { race: `${goal}`, driver: `${goal}`, world: goal, states: play(goal) },
  ]);
  await expect(trainEngine(lesson, { training, validation, hidden: 1000 })).rejects.toThrow('1000000 at most');
});
