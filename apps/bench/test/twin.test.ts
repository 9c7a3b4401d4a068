import { expect, it } from 'vitest';
import { alongArc } from '../src/twin/lap-model.js';
import { atMostHalf, toText } from '../src/twin/table.js';

it('misses a target just over half the baseline, and says so', () => {
  const errors = (at1s) => [[9], [9], at1s, [9]];
  const targets = [1, 1.02].map((error) => atMostHalf('the baseline', 1, errors([error]), errors([1, 3])));
  expect(targets.map(({ isMet }) => isMet)).toEqual([true, false]);
  expect(toText({ title: 'Laps', rows: [['a']], targets })).toMatch(/Met.*50\.0%\n.*Missed.*51\.0%/);
});

it('carries the arc baseline on through a turn and a gain in speed', () => {
  const body = (vx, vz) => ({ x: 0, z: 0, vx, vz, distance: 0 });
  // 10 m/s² that dies away in 1 s adds 10 / e metres in that second.
  expect(alongArc(body(0, 19), body(0, 20), 1).z).toBeCloseTo(20 + 10 / Math.E, 2);
  expect(alongArc(body(-1, 20), body(0, 20), 1).x).toBeGreaterThan(3);
});
