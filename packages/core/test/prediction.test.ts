import { describe, expect, it } from 'vitest';
import { createCourse, straightLine } from '../src/index.js';
import { LAP_MS, lapping, STADIUM_POINTS, spinningOff, WALKERS } from './support/motions.js';
import { between, draw, errors, meanError, most, positionsOnly, stream } from './support/play.js';

const RECKONING = { predictor: straightLine() };

describe.each(Object.keys(WALKERS))('a walker that %s', (kind) => {
  const walks = [1, 2].map(WALKERS[kind]);
  const total = (options, link) =>
    walks.reduce((sum, walk) => sum + meanError(options, walk, { to: 60_000, ...link }), 0);

  it.each([100, 300, 1000, 2500])('is no worse than under straight-line reckoning at %i ms', (delay) => {
    expect(total({}, { delay }) / total(RECKONING, { delay })).toBeLessThanOrEqual(1);
  });

  it('is no worse from positions only, on a bad link', () => {
    const link = { delay: 300, jitter: 150, loss: 0.1, fields: positionsOnly };
    expect(total({}, link) / total(RECKONING, link)).toBeLessThanOrEqual(1);
  });
});

it('soon outdoes reckoning again after a first snapshot with a faulty velocity', () => {
  const link = { since: 5000, to: 15_000, delay: 50, fields: (time) => (time === 0 ? { velocity: [0, 0, 0] } : {}) };
  expect(meanError({}, lapping, link) / meanError(RECKONING, lapping, link)).toBeLessThan(0.5);
});

describe('a car on its third lap', () => {
  it('keeps to its route through an 8 s stall on a link that was fast until then', () => {
    const from = 2 * LAP_MS + 3000;
    const frames = draw({}, stream(lapping, { to: from, delay: 30 }), { to: from + 8000, step: 50 });
    // It covers 160 m and a hairpin unseen.
    expect(most(errors(between(frames, from), lapping))).toBeLessThan(5);
  });

  it.each([300, 1000, 2500])('misses by under a quarter of what reckoning does, at %i ms on a bad link', (delay) => {
    const link = { since: 2 * LAP_MS, to: 3 * LAP_MS, delay, jitter: 150, loss: 0.1 };
    expect(meanError({}, lapping, link) / meanError(RECKONING, lapping, link)).toBeLessThan(0.25);
  });

  it.each([300, 1000])('is no worse than under reckoning once it is seen to spin off, at %i ms', (delay) => {
    const off = 2 * LAP_MS + 3000;
    const link = { since: off + delay + 500, to: off + delay + 6000, delay };
    const motion = spinningOff(lapping, off);
    const course = createCourse(STADIUM_POINTS, { closed: true, width: 10 });
    for (const options of [{}, { course }]) {
      expect(meanError(options, motion, link) / meanError(RECKONING, motion, link)).toBeLessThanOrEqual(1);
    }
  });
});

describe.each([
  ['pixels on a screen', 37, ([x, , z]) => [37 * x, 37 * z, 0]],
  ['kilometres, z-up', 0.001, ([x, , z]) => [z / 1000, x / 1000, 0]],
  ['a tilted plane far from the origin', 1, ([x, , z]) => [0.6 * x + 1e6, 0.8 * x - 1e6, z]],
])('in %s', (_, unit, place) => {
  it.each([false, true])('the error is within a tenth of that in metres (with a course: %s)', (hasCourse) => {
    const link = { to: 2 * LAP_MS, delay: 1000 };
    const options = (points, size) =>
      hasCourse ? { course: createCourse(points, { closed: true, width: 10 * size }) } : {};
    const error = meanError(options(STADIUM_POINTS.map(place), unit), (time) => place(lapping(time)), link);
    expect(error / unit / meanError(options(STADIUM_POINTS, 1), lapping, link)).toBeLessThan(1.1);
  });
});
