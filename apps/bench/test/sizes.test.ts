import { expect, it } from 'vitest';
import { measureSizes } from '../src/speed/sizes.js';

const [CORE_BUDGET, ADAPTER_BUDGET] = [24_000, 3000];
/** The benchmark reports these two as over their budgets. Until they are not, this keeps them from growing. */
const [CORE_CEILING, BABYLON_CEILING] = [33_300, 3100];

const { core, babylon, ...others } = await measureSizes();

it('keeps each package from growing, gzipped', () => {
  expect(core).toBeLessThanOrEqual(CORE_CEILING);
  expect(babylon - core).toBeLessThanOrEqual(BABYLON_CEILING);
  expect(Object.keys(others)).toEqual(['three', 'phaser']);
  for (const [name, bytes] of Object.entries(others)) {
    expect.soft(bytes - core, name).toBeLessThanOrEqual(ADAPTER_BUDGET);
  }
});

it.fails('meets the budget for core, which it does not yet', () => {
  expect(core).toBeLessThanOrEqual(CORE_BUDGET);
});

it.fails('meets the budget for the Babylon.js adapter, which it does not yet', () => {
  expect(babylon - core).toBeLessThanOrEqual(ADAPTER_BUDGET);
});
