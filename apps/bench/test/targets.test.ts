import { expect, test } from 'vitest';
import { checkFlat } from '../src/soak/outcome.js';
import { garbageTargets, hourTarget, sizeTargets, speedTargets, targetsTable } from '../src/speed/report.js';

const timing = (count, draw, receive) => ({
  count,
  costs: { ours: { draw, receive }, reckon: { draw: 1000, receive: 9000 }, lerp: { draw: 100, receive: 9000 } },
});
const verdicts = (targets) => targets.map(({ isMet }) => isMet);

test('speed targets count receive on our side only, and compare the two big crowds', () => {
  const targets = speedTargets([timing(1000, 90, 400), timing(10_000, 101, 700)]);
  expect(verdicts(targets)).toEqual([true, true, true, false, false, false, false]);
  expect(targetsTable(targets)).toMatch(/at 10,000 .*\| 1\.63× +\| \*\*Missed\*\*/);
});

test("an adapter's size is what it adds to core", () => {
  expect(verdicts(sizeTargets({ core: 12_001, small: 15_001, big: 15_002 }))).toEqual([false, true, false]);
});

test('a cost that climbs, garbage, and a failed measurement are misses', () => {
  const climbing = Array.from({ length: 60 }, (_, minute) => 100 + minute);
  expect(verdicts([hourTarget(climbing), hourTarget(Array(60).fill(100))])).toEqual([false, true]);
  expect(verdicts(garbageTargets({ none: 0.2, some: 16, unknown: Number.NaN }))).toEqual([true, false, false]);
});

test('a soak passes a heap that levels off, and fails one that keeps growing', () => {
  expect(checkFlat('It', [5e6, 9e6, 10e6, 10e6, 10.1e6, 10e6])).toEqual([]);
  expect(checkFlat('It', [5e6, 6e6, 7e6, 8e6, 9e6, 10e6])).toEqual(['It grew from 8.00 to 10.00 MB.']);
});
