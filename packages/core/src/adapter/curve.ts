import { A_BOOLEAN, A_POSITIVE_NUMBER, demandVector, type Rule } from '../check.js';
import { createCourse } from '../course/course.js';
import { distance, type VectorLike } from '../math/vector.js';
import type { Course } from '../types/course.js';

/** The options that `courseFromCurve` has in every engine. */
export interface CurveOptions {
  /** Whether the course is a circuit. Default: whether the curve ends where it starts. */
  closed?: boolean;
  /** The whole width in world units, or a function of the share of the length, from 0 to 1. Default: no widths. */
  width?: number | ((u: number) => number);
}

/** For `checkOptions`. `divisions` is for curves that must be sampled. */
export const CURVE_RULES: Readonly<Record<keyof CurveOptions | 'divisions', Rule>> = {
  closed: A_BOOLEAN,
  width: [(value) => typeof value === 'function' || A_POSITIVE_NUMBER[0](value), 'a number above 0, or a function'],
  divisions: [(value) => Number.isInteger(value) && (value as number) > 0, 'a whole number above 0'],
};

/**
 * Makes a course through a curve's points, from its start to its end.
 *
 * @example
 * const course = courseThrough([[0, 0], [50, 0], [50, 30]], { closed: true, width: 8 });
 */
export function courseThrough(curvePoints: readonly VectorLike[], options: CurveOptions): Course {
  const points = curvePoints.map((point) => demandVector('a point of the curve', point));
  let length = 0;
  const along = points.map((point, i) => {
    if (i > 0) length += distance(points[i - 1], point);
    return length;
  });
  const endsMeet = distance(points[0], points[points.length - 1]) < 1e-6 * length;
  const { closed = endsMeet, width } = options;
  if (closed && endsMeet) points.pop();
  return createCourse(
    points.map((point, i) => ({ ...point, width: typeof width === 'function' ? width(along[i] / length) : width })),
    { closed },
  );
}
