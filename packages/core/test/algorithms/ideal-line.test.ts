import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createCourse, idealLine, speedProfile } from '../../src/index.js';
import { gap, loop, ring, SEEDED, trefoil } from './scene.js';

/** ∫ curvature² ds, from the second differences of evenly spaced points. */
function bendingOf(line) {
  const step = line.length / 100;
  let sum = 0;
  for (let i = 0; i < 100; i++) {
    const [a, b, c] = [-1, 0, 1].map((k) => line.pointAt((i + k) * step));
    sum += Math.hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y, a.z - 2 * b.z + c.z) ** 2 / step ** 3;
  }
  return sum;
}

describe('idealLine', () => {
  test('takes the outside of a ring, less the margin', () => {
    for (const [margin, radius] of [
      [undefined, 54],
      [2, 53],
      [9, 50],
    ]) {
      for (const { x, z } of idealLine(ring(50, 10), { margin }).points)
        expect(Math.hypot(x, z)).toBeCloseTo(radius, 1);
    }
  });

  test('goes straight through a wiggle that leaves room, and along a straight', () => {
    for (const swing of [2, 0]) {
      const points = Array.from({ length: 200 }, (_, x) => [x, swing * Math.sin(x / 8)]);
      const line = idealLine(createCourse(points, { width: 12 }));
      expect(line.length / gap(line.points[0], line.points.at(-1))).toBeCloseTo(1, 5);
    }
  });

  test('goes from the outside to the apex of a sharp corner, and out again', () => {
    const line = idealLine(
      createCourse(
        [
          [-60, 0],
          [0, 0],
          [0, 60],
        ],
        { width: 10 },
      ),
      { margin: 0 },
    );
    expect([line.points[0].y, line.points.at(-1).x]).toEqual([expect.closeTo(-5, 1), expect.closeTo(5, 1)]);
    expect(line.project([-3.5, 3.5]).gap).toBeLessThan(1);
  });

  test('stays within the widths of any loop, and bends less than its centre', () => {
    const shapes = [fc.integer({ min: 2, max: 5 }), fc.integer({ min: 0, max: 30 }), fc.integer({ min: 6, max: 20 })];
    fc.assert(
      fc.property(...shapes, (lobes, swing, width) => {
        const course = loop((a) => {
          const radius = 100 + swing * Math.cos(lobes * a);
          return {
            x: radius * Math.cos(a),
            y: 3 * Math.sin(a),
            z: radius * Math.sin(a),
            width: width + 2 * Math.sin(a),
          };
        });
        const line = idealLine(course);
        for (const point of line.points) {
          const nearest = course.project(point);
          expect(nearest.gap).toBeLessThan(0.41 * course.widthAt(nearest.distance));
        }
        expect(bendingOf(line)).toBeLessThan(bendingOf(course));
      }),
      { ...SEEDED, numRuns: 12 },
    );
  });

  test('is the same in any unit, on a tilted plane', () => {
    const tilt = (u, v) => ({ x: 40 * u, y: 24 * v, z: 32 * v });
    const tilted = idealLine(trefoil(tilt, 40 * 12));
    for (const [i, { x, z }] of idealLine(trefoil()).points.entries()) {
      expect(gap(tilted.points[i], tilt(x, z)) / 40).toBeLessThan(0.001);
    }
  });

  test('survives a course that is wider than its bends, or doubles back', () => {
    expect(idealLine(ring(2, 30)).length).toBeGreaterThan(0);
    expect(
      idealLine(
        createCourse(
          [
            [0, 0],
            [50, 0],
            [0, 0.01],
          ],
          { width: 10 },
        ),
      ).length,
    ).toBeGreaterThan(0);
  });

  test('says what it lacks', () => {
    expect(() => idealLine(ring(50))).toThrow(/width of the course of idealLine must be given to createCourse/);
    expect(() => idealLine([[0, 0]])).toThrow(/a course from createCourse/);
    expect(() => idealLine(ring(50, 5), { up: [0, 0, 0] })).toThrow(/"up" of idealLine/);
  });
});

describe('speedProfile', () => {
  test('holds the limit of grip round a ring, or the top speed if that is less', () => {
    const profile = speedProfile(ring(50), { topSpeed: 90, cornering: 8 });
    expect(profile.speedAt(-17)).toBeCloseTo(20, 1);
    expect(profile.duration / 1000).toBeCloseTo((100 * Math.PI) / 20, 1);
    expect(speedProfile(ring(50), { topSpeed: 15, cornering: 8 }).speedAt(17)).toBe(15);
  });

  test('brakes and accelerates up to its limits and no further, over the seam too', () => {
    const course = trefoil();
    const { speedAt } = speedProfile(course, { topSpeed: 60, cornering: 10, braking: 5, acceleration: 2 });
    const changes = Array.from(
      { length: 2000 },
      (_, s) => (speedAt(s / 2 + 0.5) ** 2 - speedAt(s / 2) ** 2) / (2 * 0.5),
    );
    expect([Math.min(...changes), Math.max(...changes)]).toEqual([expect.closeTo(-5), expect.closeTo(2)]);
  });

  test('says what it lacks', () => {
    expect(() => speedProfile(ring(50), { topSpeed: 10 })).toThrow(/"cornering" of speedProfile/);
  });
});
