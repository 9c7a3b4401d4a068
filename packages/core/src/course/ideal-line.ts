import { A_VECTOR, checkOptions, demand, demandVector, isNumber } from '../check.js';
import { clamp } from '../math/scalar.js';
import {
  addScaled,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
  type VectorLike,
  vec3,
} from '../math/vector.js';
import type { Course } from '../types/course.js';
import { createCourse, isCourse } from './course.js';
import { type CrossSection, leastCurvature } from './least-curvature.js';

/** The options of `idealLine`. */
export interface IdealLineOptions {
  /**
   * How far the line stays from each edge, in the course's unit: half a car's width, or more. Too low, and wheels
   * leave the road; too high, and it is the centre line. Default: a tenth of the width there.
   */
  margin?: number;
  /** The direction across which the road lies. Default: that of the plane which fits the course best. */
  up?: VectorLike;
}

const SECTIONS_PER_WIDTH = 4;
const FEWEST_SECTIONS = 32;
const MOST_SECTIONS = 4000;
const MARGIN_SHARE = 0.1;

/** The direction along which the course moves least, or zero for a straight one. */
function normalOf(course: Course, distances: readonly number[]): Vec3 {
  const [x, y, z] = [vec3(), vec3(), vec3()];
  for (const s of distances) {
    const tangent = course.tangentAt(s);
    addScaled(x, x, tangent, tangent.x);
    addScaled(y, y, tangent, tangent.y);
    addScaled(z, z, tangent, tangent.z);
  }
  // The adjugate of the tangents' covariance stretches that direction most.
  const adjugate = [cross(vec3(), y, z), cross(vec3(), z, x), cross(vec3(), x, y)];
  let normal = adjugate.reduce((longest, row) => (length(row) > length(longest) ? row : longest));
  for (let i = 0; i < 8; i++) {
    normal = vec3(...adjugate.map((row) => dot(row, normal)));
    normalize(normal, normal);
  }
  return normal;
}

/** The ideal line's points, each with the point of the centre line beside it. The course must have widths. */
export function traceIdealLine(course: Course, { margin, up }: IdealLineOptions): { ideal: Vec3[]; centre: Vec3[] } {
  const { closed, points } = course;
  const meanWidth = points.reduce((sum, { width = 0 }) => sum + width, 0) / points.length;
  const steps = clamp(Math.round((SECTIONS_PER_WIDTH * course.length) / meanWidth), FEWEST_SECTIONS, MOST_SECTIONS);
  const spacing = course.length / steps;
  const distances = Array.from({ length: closed ? steps : steps + 1 }, (_, i) => i * spacing);
  const normal = up ? demandVector('up', up) : normalOf(course, distances);
  normalize(normal, normal);
  const sections = distances.map((s): CrossSection => {
    const width = course.widthAt(s) ?? 0;
    // A long chord turns the sections gradually round a sharp corner, so that they do not cross.
    const reach = Math.min(Math.max(width, spacing), course.length / 8);
    const side = subtract(vec3(), course.pointAt(s + reach), course.pointAt(s - reach));
    normalize(side, cross(side, normal, side));
    const room = Math.max(0, width / 2 - (margin ?? MARGIN_SHARE * width));
    return { centre: course.pointAt(s), side: scale(side, side, room) };
  });
  return { ideal: leastCurvature(sections, closed, normal, spacing), centre: sections.map(({ centre }) => centre) };
}

/**
 * The racing line: that of least curvature within a course's widths, as a course of its own.
 *
 * @example
 * const line = idealLine(course, { margin: 1 });
 * const remotes = createRemotes({ predictor: razor({ line }) });
 */
export function idealLine(course: Course, options: IdealLineOptions = {}): Course {
  demand(isCourse(course), 'the course of idealLine', 'a course from createCourse()', course);
  checkOptions('idealLine', options, {
    margin: [(value) => isNumber(value) && value >= 0, 'a length, 0 or more'],
    up: [(value) => A_VECTOR[0](value) && length(demandVector('up', value)) > 0, 'a vector that is not zero'],
  });
  const width = course.widthAt(0);
  demand(width !== undefined, 'the width of the course of idealLine', 'given to createCourse()', width);
  return createCourse(traceIdealLine(course, options).ideal, { closed: course.closed });
}
