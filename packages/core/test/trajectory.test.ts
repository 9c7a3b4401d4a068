import { expect, it } from 'vitest';
import { motion } from '../src/math/motion.js';
import { LazyTrajectory } from '../src/predictors/route-memory/trajectory/trajectory.js';
import { most } from './support/play.js';

const STEP = 0.3;

/** Forecasts of a run along x at 30 m/s, in the lane at `z`. */
const lane = (z) => (lead, step) => [-1, 0, 1].map((i) => ({ x: 30 * (lead + i * step), y: 0, z }));

// A cubic that moves over by 1 m in T seconds starts at 6 ÷ T² m/s².
it.each([
  [0.6, 6 / 0.25 ** 2],
  [5.7, 6 / 1 ** 2],
])('when a snapshot is late, a forecast for %f s joins one that is 1 m aside at %f m/s²', (lead, hardest) => {
  const trajectory = new LazyTrajectory(motion(), { x: 0, y: 1, z: 0 }, lane(1));
  trajectory.restart(0, -Infinity, lane(0)(lead, STEP), lead, STEP);
  const out = motion();
  const zs = Array.from({ length: 1500 }, (_, ms) => {
    trajectory.sampleOther(1000 * lead + ms, out);
    return out.position.z;
  });
  const accelerations = zs.slice(2).map((z, i) => Math.abs(z - 2 * zs[i + 1] + zs[i]) * 1e6);
  expect([zs[0], zs.at(-1)]).toEqual([0, 1]);
  expect(most(accelerations) / hardest).toBeCloseTo(1, 1);
});
