import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { assemble } from '../scripts/build-wasm.js';
import { routeMemory } from '../src/index.js';
import { FEATURES } from '../src/predictors/route-memory/forecast/features.js';
import { GATE } from '../src/predictors/route-memory/forecast/forecast.js';
import { DENSE_WASM } from '../src/predictors/route-memory/network/dense-wasm.js';
import { decodeWeights, encodeWeights, LAYERS } from '../src/predictors/route-memory/network/model.js';
import { createNetwork } from '../src/predictors/route-memory/network/network.js';
import { SHIPPED_WEIGHTS } from '../src/predictors/route-memory/network/shipped-weights.js';
import { modelSamples } from './support/model-samples.js';
import { seeded } from './support/motions.js';
import { most } from './support/play.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const VERSION_1 = fixture('model-v1.json');

afterEach(() => vi.restoreAllMocks());

describe('the network', () => {
  it('has an input for each feature, and an output for each coefficient', () => {
    expect([LAYERS[0], LAYERS.at(-1)]).toEqual([FEATURES, GATE + 3]);
    expect(encodeWeights(decodeWeights(SHIPPED_WEIGHTS))).toBe(SHIPPED_WEIGHTS);
  });

  it('ships the WebAssembly that its source makes', async () => {
    expect(DENSE_WASM).toEqual(await assemble());
  });

  it('gives the same outputs, to rounding, where WebAssembly is forbidden', () => {
    const weights = decodeWeights(SHIPPED_WEIGHTS);
    const { Instance } = WebAssembly;
    const instances = [];
    // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
    vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (module) {
      instances.push(new Instance(module));
      return instances.at(-1);
    });
    const quick = createNetwork(weights);
    expect(quick.inputs.buffer).toBe(instances[0].exports.memory.buffer);
    vi.spyOn(WebAssembly, 'Module').mockImplementation(() => {
      throw new WebAssembly.CompileError('refused by the Content Security Policy');
    });
    const plain = createNetwork(weights);
    expect(instances).toHaveLength(1);

    const random = seeded(1);
    for (let trial = 0; trial < 20; trial++) {
      plain.inputs.set(Array.from(plain.inputs, () => 4 * random() - 2));
      quick.inputs.set(plain.inputs);
      const expected = quick.run();
      expect(most([...expected])).toBeGreaterThan(0.5);
      expect(most([...plain.run()].map((output, i) => Math.abs(output - expected[i])))).toBeLessThan(1e-4);
    }
  });
});

describe('a saved model', () => {
  it('of version 1 predicts as it did when it was saved, as text or as data', () => {
    const expected = JSON.parse(fixture('model-v1-samples.json'));
    for (const model of [VERSION_1, `\uFEFF${VERSION_1}`, JSON.parse(VERSION_1)]) {
      const misses = modelSamples(routeMemory({ model })).map((value, i) => Math.abs(value - expected[i]));
      expect(most(misses)).toBeLessThan(0.002);
    }
  });

  it('is used in place of the shipped one, which it leaves alone', () => {
    const shipped = modelSamples(routeMemory());
    expect(modelSamples(routeMemory({ model: VERSION_1 }))).not.toEqual(shipped);
    expect(modelSamples(routeMemory())).toEqual(shipped);
  });

  const saved = JSON.parse(VERSION_1);

  it.each([
    ['cut short', VERSION_1.slice(0, 500), /not JSON/],
    ['a path', 'model.json', /contents, not its path/],
    ['a promise', Promise.resolve(VERSION_1), /await/],
    ['null', null, /what "ghostline train" wrote/],
    ['of routes', fixture('routes-v1.json'), /what "ghostline train" wrote.*ghostline-routes/],
    ['of a later version', { ...saved, version: 2 }, /later Ghostline.*2/],
    ['without weights', { ...saved, weights: undefined }, /weights of a model/],
    ['a weight short', { ...saved, weights: saved.weights.slice(1) }, /weights of a model/],
    ['damaged', { ...saved, weights: `é${saved.weights.slice(1)}` }, /weights of a model/],
  ])('that is %s is refused at once, by cause', (_, model, message) => {
    expect(() => routeMemory({ model })).toThrow(message);
  });
});
