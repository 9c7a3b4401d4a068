import { Curve3, Path3D } from '@babylonjs/core/Maths/math.path.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import { courseFromCurve } from '../src/index.js';

const points = (...list) => list.map(([x, z]) => new Vector3(x, 0, z));

test('a closed spline makes a circuit', () => {
  const curve = Curve3.CreateCatmullRomSpline(points([0, 0], [100, 0], [100, 100], [0, 100]), 20, true);
  const course = courseFromCurve(curve, { width: 12 });
  expect([course.closed, course.widthAt(50)]).toEqual([true, 12]);
  expect(course.length).toBeCloseTo(curve.length(), 6);
});

test('a Path3D makes an open course, with widths by length and not by point', () => {
  const path = new Path3D(points([0, 0], [10, 0], [100, 0]));
  const course = courseFromCurve(path, { width: (u) => 10 + 10 * u, matrix: Matrix.Translation(0, 5, 0) });
  expect([course.closed, course.widthAt(10)]).toEqual([false, 11]);
  expect(course.pointAt(40)).toEqual({ x: 40, y: 5, z: 0 });
  expect(path.getPoints()[1].y).toBe(0);
});

test('a mistake is named', () => {
  expect(() => courseFromCurve(points([0, 0], [1, 1]))).toThrow(/a Curve3 or a Path3D/);
  expect(() => courseFromCurve(new Curve3(points([1, 1], [1, 1])))).toThrow(/length of the curve/);
  expect(() => courseFromCurve(new Curve3(points([0, 0], [1, 1])), { matrix: [] })).toThrow(/"matrix"/);
});
