import { describe, expect, it } from 'vitest';
import { createCourse, straightLine } from '../src/index.js';
import { LAP_MS, lapping, STADIUM_POINTS, seeded, velocityOf } from './support/motions.js';
import { between, draw, errors, gap, mean, meanError, most, stream } from './support/play.js';

const flat = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] }]));
const SQUARE = flat(0, 0, 10, 0, 10, 10, 0, 10);
/** A figure of eight that crosses itself at the origin, where the two passes are `2 · rise` apart in height. */
const eight = (rise) => (turns) => {
  const angle = 2 * Math.PI * turns;
  return [100 * Math.sin(angle), rise * Math.cos(angle), 50 * Math.sin(2 * angle)];
};
const pointsOf = (shape) => Array.from({ length: 400 }, (_, i) => shape(i / 400));

describe('a course', () => {
  it('is sampled by arc length, and stops at its ends when open', () => {
    const course = createCourse([
      [0, 0, 0],
      [3, 4, 0],
      [3, 4, 10],
    ]);
    expect(course).toMatchObject({ length: 15, closed: false });
    expect([-1, 2.5, 10, 99].map((s) => Object.values(course.pointAt(s)))).toEqual([
      [0, 0, 0],
      [1.5, 2, 0],
      [3, 4, 5],
      [3, 4, 10],
    ]);
    expect(course.tangentAt(1)).toEqual({ x: expect.closeTo(0.6), y: 0.8, z: 0 });
    expect(course.widthAt(1)).toBeUndefined();
    expect(course.project([3, 4, 12])).toEqual({ distance: 15, point: { x: 3, y: 4, z: 10 }, gap: 2 });
  });

  it('wraps when closed, and drops repeated points', () => {
    const course = createCourse([SQUARE[0], ...SQUARE, SQUARE[0]], { closed: true });
    expect([course.length, course.points.length]).toEqual([40, 4]);
    expect([course.pointAt(-1), course.pointAt(81)]).toEqual([
      { x: 0, y: 1, z: 0 },
      { x: 1, y: 0, z: 0 },
    ]);
  });

  it('blends widths, also over the seam, and keeps its own copy of the points', () => {
    const points = [{ x: 0, y: 0, width: 8 }, ...flat(10, 0, 10, 10, 0, 10)];
    const course = createCourse(points, { closed: true, width: 4 });
    points[0].width = 99;
    expect([0, 5, 15, 37.5].map((s) => course.widthAt(s))).toEqual([8, 6, 4, 7]);
    expect(createCourse(course.points, { closed: true }).widthAt(5)).toBe(6);
  });

  it.each([
    [[[0, 0]], {}, /distinct points.*2 or more/],
    [flat(0, 0, 1, 0, 0, 0), { closed: true }, /distinct points.*3 or more/],
    [flat(0, 0, Number.NaN, 0), {}, /point 1 of the course/],
    [[{ x: 0, y: 0, width: 3 }, [1, 0]], {}, /width at point 1/],
    [SQUARE, { loop: true }, /no option "loop"/],
    [undefined, {}, /points of a course/],
  ])('names what is wrong in bad input %#', (points, options, message) => {
    expect(() => createCourse(points, options)).toThrow(message);
  });
});

describe('projection', () => {
  it('crosses the lap seam both ways', () => {
    const course = createCourse(SQUARE, { closed: true });
    expect(course.project([2, -1], { near: 39 }).distance).toBeCloseTo(2);
    expect(course.project([-1, 2], { near: 1 }).distance).toBeCloseTo(38);
  });

  it('stays on its own stretch at a crossing, by the last distance or by the direction', () => {
    const course = createCourse(flat(-10, 0, 10, 0, 10, 10, 0, 10, 0, -10), { width: 4 });
    const hints = [undefined, { near: 9 }, { direction: [5, 0] }, { direction: [-5, 0] }, { direction: [0, 1] }];
    expect(hints.map((hint) => course.project([0.5, 1], hint).distance)).toEqual([49, 10.5, 10.5, 10.5, 49]);
  });

  it('stays on its own side of a hairpin', () => {
    const course = createCourse(flat(0, 0, 100, 0, 100, 4, 0, 4));
    expect([course.project([50, 3], { near: 48 }).distance, course.project([50, 3]).distance]).toEqual([50, 154]);
  });

  it('tells a bridge from the road below', () => {
    const course = createCourse(pointsOf(eight(3)), { closed: true });
    expect(course.project([0, -2, 0]).distance).toBeCloseTo(course.length / 2);
    expect(course.project([0, 2, 0]).point.y).toBeCloseTo(3);
  });

  it('finds the nearest point of a long course', () => {
    const course = createCourse(pointsOf(eight(20)), { closed: true });
    const dense = Array.from({ length: 5000 }, (_, i) => course.pointAt((i * course.length) / 5000));
    const random = seeded(5);
    for (let i = 0; i < 100; i++) {
      const position = [0, 1, 2].map(() => 240 * (random() - 0.5));
      expect(course.project(position).gap).toBeCloseTo(Math.min(...dense.map((point) => gap(point, position))), 2);
    }
  });
});

describe('course: a first lap with one, at 1.5 s', () => {
  const link = { to: LAP_MS - 1000, delay: 1500 };
  const stadium = createCourse(STADIUM_POINTS, { closed: true });
  const round = (shape) => (time) => shape(time / 30_000 + 0.3);

  it.each([
    ['forwards, over the seam', stadium, lapping],
    ['backwards', stadium, (time) => lapping(-time)],
    ['on an open course', createCourse(STADIUM_POINTS), (time) => lapping(time * 0.8)],
    ['over a crossing', createCourse(pointsOf(eight(0)), { closed: true, width: 10 }), round(eight(0))],
    ['over a bridge, with hills', createCourse(pointsOf(eight(8)), { closed: true }), round(eight(8))],
  ])('misses by far less than without one, %s', (_, course, motion) => {
    const error = meanError({ course }, motion, link);
    expect(error).toBeLessThan(0.85 * meanError({}, motion, link));
    expect(error).toBeLessThan(0.6 * meanError({ predictor: straightLine() }, motion, link));
  });

  it('brakes for a corner that it has yet to see the car slow for', () => {
    // The last snapshot is from mid-straight, at top speed; 5 s later the car is in mid-corner.
    const frames = draw({ course: stadium, horizon: 9000 }, stream(lapping, { to: 10_000, delay: 1500 }), {
      to: 14_500,
    });
    const { x, z } = frames.at(-1).velocity;
    expect(Math.hypot(x, z)).toBeLessThan(0.8 * Math.hypot(...velocityOf(lapping, 10_000)));
  });

  it('cuts the corners of a centre line, as the car does', () => {
    const corners = [
      [0, 0],
      [100, 0],
      [100, 100],
      [0, 100],
    ];
    const course = createCourse(corners, { closed: true, width: 16 });
    const centre = (time) => Object.values(course.pointAt(time / 50 + 30));
    const spread = Array.from({ length: 41 }, (_, i) => (i - 20) * 50);
    const cutting = (time) => [0, 1, 2].map((axis) => mean(spread.map((ms) => centre(time + ms)[axis])));
    const frames = between(draw({ course }, stream(cutting, link), { to: link.to, step: 50 }), 3000);
    const apexes = [8500, 13_500, 18_500].flatMap((time) => between(frames, time, time));
    expect(mean(errors(apexes, cutting))).toBeLessThan(
      mean(apexes.map(({ time }) => gap(course.pointAt(time / 50 + 30), cutting(time)))),
    );
    expect(most(frames.map((frame) => course.project(frame).gap))).toBeLessThan(8.5);
  });
});
