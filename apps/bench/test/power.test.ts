import { expect, it } from 'vitest';
import { asRange, saved, savingTarget, withDeviation } from '../src/power/summary.js';

const run = (joules, missed = 0) => ({ energy: [joules], baseline: [100], important: 1000, missed });

it("gives the seeds' mean, deviation and range", () => {
  const spread = saved([run(62), run(60), run(58)]);
  expect([withDeviation(spread), asRange(spread)]).toEqual(['40.0% ± 2.0', '38.0% to 42.0%']);
});

it('misses a target by a mean that would round up to it, or by missed packets', () => {
  const verdict = (...runs) => savingTarget('Arena', runs, 0.4);
  expect(verdict(run(61), run(58))).toEqual({ isMet: true, statement: expect.stringContaining('1 of 2 seeds') });
  expect(verdict(run(61), run(59.02)).isMet).toBe(false);
  expect(verdict(run(50, 5), run(50, 16)).isMet).toBe(false);
});
