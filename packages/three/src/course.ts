import type { Course } from '@ghostline/core';
import { type CurveOptions, courseThrough } from '@ghostline/core/adapter';
import { CURVE_RULES, checkOptions, demand } from '@ghostline/core/internal/check';
import { type Curve, type Matrix4, type Vector2, Vector3 } from 'three';

/** The options of `courseFromCurve`. */
export interface CurveCourseOptions extends CurveOptions {
  /** The number of straight pieces. Too low, and corners are cut; too high wastes memory. Default: 500. */
  divisions?: number;
  /** Takes the curve into world space, such as a track's `matrixWorld`. Without it, a 2D curve lies in the xy plane. */
  matrix?: Matrix4;
}

/**
 * Makes a course whose centre line is a 2D or 3D curve.
 *
 * @example
 * const curve = new THREE.CatmullRomCurve3(points, true);
 * ghosts.configure({ course: courseFromCurve(curve, { width: 12 }) });
 */
export function courseFromCurve(curve: Curve<Vector2> | Curve<Vector3>, options: CurveCourseOptions = {}): Course {
  demand(typeof curve?.getSpacedPoints === 'function', 'the curve of a course', 'a Curve', curve);
  checkOptions('courseFromCurve', options, {
    ...CURVE_RULES,
    matrix: [(value) => (value as Matrix4 | null)?.isMatrix4 === true, 'a Matrix4'],
  });
  const { divisions = 500, matrix } = options;
  const length = curve.getLength();
  demand(length > 0, 'the length of the curve', 'above 0', length);
  const points = curve.getSpacedPoints(divisions).map((point) => new Vector3(point.x, point.y, (point as Vector3).z));
  return courseThrough(matrix ? points.map((point) => point.applyMatrix4(matrix)) : points, options);
}
