import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { checkFlat } from '../src/soak/outcome.js';
import { loadEarlierBuild } from '../src/speed/earlier-build.js';
import { totalsTable } from '../src/speed/published.js';
import { garbageTargets, hourTarget, sizeTargets, speedTargets, targetsTable } from '../src/speed/report.js';
import { SCENES } from '../src/speed/scenes.js';

const timing = (count, receive, earlier) => ({
  scene: 'arena',
  count,
  costs: {
    ours: { draw: 100, receive },
    reckon: { draw: 700, receive: 300 },
    plainReckon: { draw: 450, receive: 300 },
    earlier,
  },
});
const verdicts = (targets) => targets.map(({ isMet }) => isMet);

test('the target against reckon counts receive on both sides, and shows plain copies too', () => {
  const targets = speedTargets([timing(10, 400), timing(1000, 401), timing(10_000, 9000)]);
  expect(verdicts(targets)).toEqual([true, false]);
  expect(targetsTable(targets)).toMatch(
    /10 entities, arena.*\| 2\.00× \(plain copies: 1\.50×\) +\| Met.*\*\*Missed\*\*/s,
  );
});

test("the manual's table has totals, and the faster set-up of reckon", () => {
  const { costs, ...crowd } = timing(1000, 400);
  const others = {
    interpolator: { draw: 1, receive: 2 },
    lerp: { draw: 3, receive: 4 },
    geckos: { draw: 5, receive: 6 },
  };
  const table = totalsTable([{ ...crowd, costs: { ...costs, ...others } }]);
  expect(table.replace(/ +/g, ' ')).toContain('| 1,000 entities, arena | 500 | 750 | 3 | 7 | 11 |');
});

test('an earlier build must be beaten, with receive', () => {
  const against = (receive) => verdicts(speedTargets([timing(10, 200, { draw: 50, receive })]));
  expect([against(251), against(250)]).toEqual([
    [true, true],
    [true, false],
  ]);
});

test('the earlier build must be another checkout, and built', async () => {
  const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
  await expect(loadEarlierBuild(fromHere('.'))).rejects.toThrow(/--against.*npm run build.*there is no .*index\.js/);
  await expect(loadEarlierBuild(fromHere('../../..'))).rejects.toThrow('another checkout than this one');
});

test.each(Object.values(SCENES))('the velocities of $name are those of its positions', (scene) => {
  for (const index of [0, 7, 998]) {
    const [before, now, after] = [999, 1000, 1001].map((time) => scene.stateOf(index, time));
    for (const axis of 'xyz')
      expect((after.position[axis] - before.position[axis]) / 0.002).toBeCloseTo(now.velocity[axis], 3);
  }
});

test("an adapter's size is what it adds to core", () => {
  const sizes = [24_000, 24_001].map((bytes) => ({ from: 'a', name: 'b', target: 24_000, limit: 30_000, bytes }));
  expect(verdicts(sizeTargets(sizes))).toEqual([true, false]);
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
