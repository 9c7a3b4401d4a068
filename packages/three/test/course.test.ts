import { CatmullRomCurve3, EllipseCurve, LineCurve3, Matrix4, Path, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { courseFromCurve } from '../src/index.js';

const corners = [new Vector3(0, 0, 0), new Vector3(90, 10, 0), new Vector3(100, 0, 20), new Vector3(0, 5, 60)];

test.each([true, false])('a 3D curve gives the same points by arc length (closed: %s)', (closed) => {
  const curve = new CatmullRomCurve3(corners, closed);
  const course = courseFromCurve(curve);
  expect(course.closed).toBe(closed);
  expect(course.length / curve.getLength()).toBeCloseTo(1, 3);
  for (const u of [0, 0.3, 0.77, 1]) {
    expect(curve.getPointAt(u).distanceTo(course.pointAt(u * course.length))).toBeLessThan(0.1);
  }
});

test('a 2D curve lies in the xy plane, unless a matrix places it', () => {
  const circle = new EllipseCurve(0, 0, 10, 10);
  const upright = courseFromCurve(circle);
  expect(upright.closed).toBe(true);
  expect(new Vector3(0, 10, 0).distanceTo(upright.pointAt(upright.length / 4))).toBeLessThan(1e-3);
  const flat = courseFromCurve(circle, { matrix: new Matrix4().makeRotationX(Math.PI / 2).setPosition(0, 3, 0) });
  expect(new Vector3(0, 3, 10).distanceTo(flat.pointAt(flat.length / 4))).toBeLessThan(1e-3);
});

test('a path is closed by autoClose, or by the option', () => {
  const path = new Path().lineTo(30, 0).lineTo(30, 40);
  expect(courseFromCurve(path, { divisions: 7 }).length).toBeCloseTo(70);
  expect(courseFromCurve(path, { divisions: 7, closed: true }).length).toBeCloseTo(120);
  path.autoClose = true;
  expect(courseFromCurve(path, { divisions: 7 }).length).toBeCloseTo(120);
});

test('widths are a number or a function', () => {
  const line = new LineCurve3(new Vector3(), new Vector3(100, 0, 0));
  expect(courseFromCurve(line).widthAt(25)).toBeUndefined();
  expect(courseFromCurve(line, { width: 8 }).widthAt(25)).toBe(8);
  expect(courseFromCurve(line, { width: (u) => 4 + 8 * u }).widthAt(25)).toBeCloseTo(6);
});

test('bad input names its cause', () => {
  expect(() => courseFromCurve(corners)).toThrow(/must be a Curve/);
  expect(() => courseFromCurve(new Path())).toThrow(/length of the curve/);
  expect(() => courseFromCurve(new EllipseCurve(), { divisions: 0 })).toThrow(/"divisions"/);
});
