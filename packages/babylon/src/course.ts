import type { Curve3, Path3D } from '@babylonjs/core/Maths/math.path.js';
import { type Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { type Course, type CourseOptions, createCourse } from '@ghostline/core';
import { checkOptions, demand } from '@ghostline/core/adapter';

export interface CurveCourseOptions {
  /** Whether the course is a circuit. Default: whether the curve ends where it starts. */
  closed?: CourseOptions['closed'];
  /** The whole width in world units, or a function of the share of the length, from 0 to 1. Default: no widths. */
  width?: number | ((u: number) => number);
  /** Takes the curve into the snapshots' space, such as a track's world matrix, or `ghosts.sceneMatrix`. */
  matrix?: Matrix;
}

/** Makes a course whose centre line goes through the points of a `Curve3` or a `Path3D`. */
export function courseFromCurve(curve: Curve3 | Path3D, options: CurveCourseOptions = {}): Course {
  demand(typeof curve?.getPoints === 'function', 'the curve of a course', 'a Curve3 or a Path3D', curve);
  checkOptions('courseFromCurve', options, {
    closed: [(value) => typeof value === 'boolean', 'true or false'],
    width: [(value) => typeof value === 'function' || (value as number) > 0, 'a number above 0, or a function'],
    matrix: [(value) => (value as Matrix | null)?.m?.length === 16, 'a Matrix'],
  });
  const { width, matrix } = options;
  const points = curve.getPoints();
  const length = curve.length();
  demand(length > 0, 'the length of the curve', 'above 0', length);
  const endsMeet = Vector3.Distance(points[0], points[points.length - 1]) < 1e-6 * length;
  const closed = options.closed ?? endsMeet;
  let along = 0;
  return createCourse(
    (closed && endsMeet ? points.slice(0, -1) : points).map((point, i) => {
      if (i > 0) along += Vector3.Distance(points[i - 1], point);
      const { x, y, z } = matrix ? Vector3.TransformCoordinates(point, matrix) : point;
      return { x, y, z, width: typeof width === 'function' ? width(Math.min(along / length, 1)) : width };
    }),
    { closed },
  );
}
