import { expect, it } from 'vitest';
import { measureSizes } from '../src/speed/sizes.js';

/** Core's target is 12 kB, which the benchmark reports as missed. Until it is met, this keeps core from growing. */
const CORE_CEILING = 24_000;
const ADAPTER_BUDGET = 3000;

it('keeps core under its ceiling, and each adapter within its budget, gzipped', async () => {
  const { core, ...adapters } = await measureSizes();
  expect(core).toBeLessThanOrEqual(CORE_CEILING);
  expect(Object.keys(adapters)).toEqual(expect.arrayContaining(['three', 'babylon', 'phaser']));
  for (const [name, bytes] of Object.entries(adapters)) {
    expect.soft(bytes - core, name).toBeLessThanOrEqual(ADAPTER_BUDGET);
  }
});

it.fails('meets the 12 kB budget for core, which it does not yet', async () => {
  expect((await measureSizes()).core).toBeLessThanOrEqual(12_000);
});
