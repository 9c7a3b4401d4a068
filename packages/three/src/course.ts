import { type Course, type CourseOptions, createCourse } from '@ghostline/core';
import { checkOptions, demand } from '@ghostline/core/adapter';
import { type Curve, type Matrix4, type Vector2, Vector3 } from 'three';

export interface CurveCourseOptions {
  /** Whether the course is a circuit. Default: whether the curve ends where it starts. */
  closed?: CourseOptions['closed'];
  /** The whole width in world units, or a function of the share of the length, from 0 to 1. Default: no widths. */
  width?: number | ((u: number) => number);
  /** The number of straight pieces. Too low, and corners are cut; too high wastes memory. Default: 500. */
  divisions?: number;
  /** Takes the curve into world space, such as a track's `matrixWorld`. Without it, a 2D curve lies in the xy plane. */
  matrix?: Matrix4;
}

/** Makes a course whose centre line is a 2D or 3D curve. */
export function courseFromCurve(curve: Curve<Vector2> | Curve<Vector3>, options: CurveCourseOptions = {}): Course {
  demand(typeof curve?.getSpacedPoints === 'function', 'the curve of a course', 'a Curve', curve);
  checkOptions('courseFromCurve', options, {
    closed: [(value) => typeof value === 'boolean', 'true or false'],
    width: [(value) => typeof value === 'function' || (value as number) > 0, 'a number above 0, or a function'],
    divisions: [(value) => Number.isInteger(value) && (value as number) > 0, 'a whole number above 0'],
    matrix: [(value) => (value as Matrix4 | null)?.isMatrix4 === true, 'a Matrix4'],
  });
  const { width, divisions = 500, matrix } = options;
  const length = curve.getLength();
  demand(length > 0, 'the length of the curve', 'above 0', length);
  const points = curve.getSpacedPoints(divisions).map((point) => new Vector3(point.x, point.y, (point as Vector3).z));
  const endsMeet = points[0].distanceTo(points[points.length - 1]) < 1e-6 * length;
  const closed = options.closed ?? endsMeet;
  if (closed && endsMeet) points.pop();
  return createCourse(
    points.map((point, i) => ({
      ...(matrix ? point.applyMatrix4(matrix) : point),
      width: typeof width === 'function' ? width(Math.min(i / divisions, 1)) : width,
    })),
    { closed },
  );
}
