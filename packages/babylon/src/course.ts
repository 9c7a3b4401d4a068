import type { Curve3, Path3D } from '@babylonjs/core/Maths/math.path.js';
import { type Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Course } from '@ghostline/core';
import { type CurveOptions, courseThrough } from '@ghostline/core/adapter';
import { CURVE_RULES, checkOptions, demand } from '@ghostline/core/internal/check';

/** The options of `courseFromCurve`. */
export interface CurveCourseOptions extends CurveOptions {
  /** Takes the curve into the snapshots' space, such as a track's world matrix, or `ghosts.sceneMatrix`. */
  matrix?: Matrix;
}

/**
 * Makes a course whose centre line goes through the points of a `Curve3` or a `Path3D`.
 *
 * @example
 * const curve = Curve3.CreateCatmullRomSpline(points, 20, true);
 * ghosts.configure({ course: courseFromCurve(curve, { width: 12 }) });
 */
export function courseFromCurve(curve: Curve3 | Path3D, options: CurveCourseOptions = {}): Course {
  demand(typeof curve?.getPoints === 'function', 'the curve of a course', 'a Curve3 or a Path3D', curve);
  checkOptions('courseFromCurve', options, {
    closed: CURVE_RULES.closed,
    width: CURVE_RULES.width,
    matrix: [(value) => (value as Matrix | null)?.m?.length === 16, 'a Matrix'],
  });
  const { matrix } = options;
  const points = curve.getPoints();
  const length = curve.length();
  demand(length > 0, 'the length of the curve', 'above 0', length);
  return courseThrough(matrix ? points.map((point) => Vector3.TransformCoordinates(point, matrix)) : points, options);
}
