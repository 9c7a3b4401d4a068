import { describe, expect, it } from 'vitest';
import { createCourse, createRemotes, interpolation, straightLine } from '../src/index.js';
import { line } from './support/motions.js';
import { at, between, draw, frameAt, least, most, play, steps, stream, xs } from './support/play.js';

const FIXED = { predictor: interpolation({ delay: 200 }) };
const ADAPTIVE = { predictor: interpolation() };
const DEGREE = Math.PI / 180;
const pitched = (degrees) => [Math.sin((degrees * DEGREE) / 2), 0, 0, Math.cos((degrees * DEGREE) / 2)];

describe.each([
  ['the default predictor', {}],
  ['interpolation with a fixed delay', FIXED],
  ['interpolation with an adaptive delay', ADAPTIVE],
])('faults that players see, under %s', (_, options) => {
  it('never moves back for a reordered snapshot', () => {
    const frames = draw(options, [at(0, 0, 30), at(200, 2, 230), at(100, 1, 240)], { to: 1500 });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
    expect(frames.at(-1).x).toBeGreaterThanOrEqual(2);
  });

  it('never moves back when the first two snapshots are swapped', () => {
    const frames = draw(options, [at(100, 1, 130), at(0, 0, 150), at(200, 2, 230)], { to: 1000 });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
  });

  it('draws nothing inside a teleport, and does not return for a straggler', () => {
    const packets = [at(0, 0), at(100, 1), at(200, 500, 200, { teleport: true }), at(150, 1.5, 220)];
    const drawn = xs(draw(options, packets, { to: 2000 }));
    const jump = drawn.findIndex((x) => x > 3);
    expect(jump).toBeGreaterThan(0);
    expect(new Set(drawn.slice(jump))).toEqual(new Set([500]));
  });

  it('spawns in place', () => {
    expect(new Set(xs(draw(options, [at(1000, 900, 1050)], { to: 2000 })))).toEqual(new Set([900]));
  });

  it('crosses the edge of a wrapping world, not its middle', () => {
    const packets = [at(0, 94), at(100, 98), at(200, 2), at(300, 6)];
    const drawn = xs(draw({ ...options, wrap: { x: [0, 100] } }, packets, { to: 550 }));
    expect(drawn.filter((x) => x < 0 || (x > 25 && x < 94) || x >= 100)).toEqual([]);
    expect(drawn.at(-1)).toBeLessThan(25);
  });

  it('rests exactly where an entity stopped', () => {
    const packets = [at(0, 0, 50, { velocity: [10, 0] }), at(100, 1, 150, { velocity: [0, 0] })];
    const frames = draw(options, packets, { to: 3000 });
    expect(most(xs(frames))).toBeLessThan(2);
    expect(new Set(xs(between(frames, 1500)))).toEqual(new Set([1]));
  });

  it('is back within a second at an unannounced stop', () => {
    const packets = [at(0, 0, 50), at(100, 1, 150), at(200, 2, 250)];
    const frames = draw({ ...options, sendsOnChange: true }, packets, { to: 9000 });
    expect(new Set(xs(between(frames, 1200)))).toEqual(new Set([2]));
    expect(frames.at(-1)).toMatchObject({ status: 'live', velocity: { x: 0 } });
  });

  it('stays gone after a straggler', () => {
    const remotes = createRemotes(options);
    play(remotes, stream(line, { to: 400 }), { to: 500 });
    remotes.remove('a');
    expect(remotes.receive('a', { time: 450, position: [4.5, 0] }, 520)).toBe('late');
    expect(remotes.ids()).toEqual([]);
  });

  it('takes the short way over the angle seam', () => {
    const packets = [at(0, 0, 0, { rotation: 350 * DEGREE }), at(100, 0, 100, { rotation: 10 * DEGREE })];
    const degrees = draw(options, packets, { to: 400 }).map(({ angle }) => angle / DEGREE);
    expect(least(degrees)).toBeCloseTo(-10);
    expect(most(degrees)).toBeLessThan(71);
    expect(least(degrees.map(Math.abs))).toBeLessThan(4);
  });

  it('pitches over the pole with no yaw or roll', () => {
    const packets = [at(0, 0, 0, { rotation: pitched(80) }), at(100, 0, 100, { rotation: pitched(100) })];
    const frames = draw(options, packets, { to: 500 });
    expect(most(frames.map(({ rotation }) => Math.hypot(rotation.y, rotation.z)))).toBeLessThan(1e-12);
    expect(frames.at(-1).rotation.x).toBeGreaterThan(pitched(99)[0]);
  });
});

describe('uneven arrival', () => {
  const uneven = (fields) => [30, 290, 295, 340].map((arrivedAt, i) => at(100 * i, i, arrivedAt, fields));

  it('leaves a predicted speed steady', () => {
    const frames = draw({}, uneven({ velocity: [10, 0] }), { to: 450 });
    for (const step of steps(frames)) expect(step).toBeCloseTo(0.1, 2);
  });

  it('leaves an estimated speed right', () => {
    const frames = draw({ convergence: false }, uneven(), { to: 450 });
    for (const step of steps(between(frames, 290))) expect(step).toBeCloseTo(0.1, 2);
  });

  it('leaves an interpolated speed steady', () => {
    const frames = draw({ predictor: interpolation({ delay: 300 }) }, uneven(), { to: 600 });
    for (const step of steps(between(frames, 300))) expect(step).toBeCloseTo(0.1, 9);
  });

  it('never makes an adaptive interpolation rush', () => {
    const frames = draw(ADAPTIVE, uneven(), { to: 1500 });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
    expect(most(steps(frames))).toBeLessThanOrEqual(0.1251);
  });
});

describe('an interpolation', () => {
  it('uses a late snapshot that has yet to be drawn', () => {
    const packets = [at(0, 1), at(200, 1), at(100, 0, 210)];
    expect(frameAt(draw(FIXED, packets, { to: 400 }), 300).x).toBe(0);
    expect(least(xs(draw(ADAPTIVE, packets, { to: 900, step: 1 })))).toBeCloseTo(0, 2);
  });

  it('is midway at 0° between 350° and 10°, and at 90° between pitches of 80° and 100°', () => {
    const midway = (a, b) => draw(FIXED, [at(0, 0, 0, { rotation: a }), at(100, 0, 100, { rotation: b })], { to: 250 });
    expect(midway(350 * DEGREE, 10 * DEGREE).at(-1).angle).toBeCloseTo(0, 12);
    expect(midway(pitched(80), pitched(100)).at(-1).rotation.x).toBeCloseTo(Math.SQRT1_2, 12);
  });

  it.each([FIXED, ADAPTIVE])('ends at exactly the last value', (options) => {
    const frames = draw(options, [at(0, 0), at(100, 1)], { to: 5000 });
    expect(most(xs(frames))).toBe(1);
    expect(frames.at(-1)).toMatchObject({ x: 1, velocity: { x: 0 } });
  });

  it.each([FIXED, ADAPTIVE])('holds still through an idle spell, then moves without a jump', (options) => {
    const frames = draw(options, [at(0, 0), at(5000, 1), at(5100, 2)], { to: 6500 });
    expect(most(xs(between(frames, 0, options === FIXED ? 5100 : 5000)))).toBe(0);
    expect(most(steps(frames))).toBeLessThan(0.2);
    expect(frames.at(-1).x).toBe(2);
  });

  it.each([
    [50, 150],
    [150, 50],
  ])('at 30 Hz follows a delay that goes from %i to %i ms with no frozen frame or overshoot', (before, after) => {
    const delay = (time) => (time < 30_000 ? before : after);
    const frames = draw(ADAPTIVE, stream(line, { to: 60_000, interval: 100 / 3, delay }), { to: 60_000, step: 16 });
    const lags = between(frames, 29_000).map(({ time, x }) => time - 100 * x);
    expect(least(steps(between(frames, 1000)))).toBeGreaterThan(0);
    expect(lags.at(-1) - lags[0]).toBeCloseTo(after - before, 0);
    expect(most(lags)).toBeLessThan(Math.max(lags[0], lags.at(-1)) + 5);
    expect(least(lags)).toBeGreaterThan(Math.min(lags[0], lags.at(-1)) - 5);
  });
});

describe('the edge of a course', () => {
  const course = createCourse(
    [
      [-100, 0],
      [300, 0],
    ],
    { width: 10 },
  );
  const sideways = (y) => {
    const veering = (time) => [time / 50, y + time / 250, 0];
    return draw({ course }, stream(veering, { to: 500 }), { to: 8000 }).map((frame) => frame.y);
  };

  it('holds a silent car that was heading for it', () => expect(most(sideways(0))).toBeLessThanOrEqual(5));
  it('does not pull in a car last seen beyond it', () => expect(least(sideways(8))).toBeGreaterThan(5));
});

it('draws the raw prediction of the one entity whose smoothing is off', () => {
  const remotes = createRemotes({ predictor: straightLine() });
  remotes.configure('raw', { convergence: false });
  for (const id of ['raw', 'smooth']) {
    remotes.receive(id, { time: 0, position: [0, 0], velocity: [10, 0] }, 0);
    remotes.receive(id, { time: 100, position: [2, 0], velocity: [20, 0] }, 150);
  }
  remotes.update(150);
  expect(remotes.pose('raw').position.x).toBe(3);
  expect(remotes.pose('smooth').position.x).toBeCloseTo(1.5, 12);
});
