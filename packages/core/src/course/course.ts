// A course is a track or a road: a centre line with widths. `createCourse` checks the points, and answers queries by
// distance along them through `polyline.ts`. On top of a course, `ideal-line.ts` finds the racing line with the solver
// in `least-curvature.ts`, and `speed-profile.ts` the fastest way to drive a line. This file imports none of those
// three, so a game downloads them only if it calls them.
import { A_BOOLEAN, A_POSITIVE_NUMBER, checkOptions, demand, demandVector, isNumber, isObject } from '../check.js';
import { distance, lerp, normalize, type Vec3, type VectorLike, vec3, zero } from '../math/vector.js';
import type { Course, Projection, ProjectionHint } from '../types/course.js';
import { Polyline } from './polyline.js';

/** A point of the centre line. */
export type CoursePoint = VectorLike & {
  /** The whole width of the course there. Default: the option `width`. */
  readonly width?: number;
};

/** The options of `createCourse`. */
export interface CourseOptions {
  /** Whether the last point joins the first, as on a circuit. Default: false. */
  closed?: boolean;
  /**
   * The whole width in the points' unit, for points that have none of their own. Too low, and cars that run wide are
   * drawn inside of where they are. Default: no widths, so nothing is kept on the course.
   */
  width?: number;
}

type Corner = Vec3 & { width?: number };

const MOST_POINTS = 1_000_000;

export const isCourse = (value: unknown): value is Course => isObject(value) && typeof value.project === 'function';

function readCorners(points: readonly CoursePoint[], { closed, width }: CourseOptions): Corner[] {
  demand(Array.isArray(points), 'the points of a course', `an array of 2 to ${MOST_POINTS} points`, points);
  demand(points.length <= MOST_POINTS, 'the number of points of a course', `${MOST_POINTS} at most`, points.length);
  const hasWidths = width !== undefined || points.some((point) => point?.width !== undefined);
  const corners: Corner[] = [];
  for (const [i, point] of points.entries()) {
    const corner: Corner = demandVector(`point ${i} of the course`, point);
    const size: unknown = point.width ?? width;
    if (hasWidths) {
      demand(isNumber(size) && size > 0, `the width at point ${i} of the course`, 'a number above 0', size);
    }
    const last = corners.at(-1);
    if (!last || distance(last, corner) > 0) corners.push(hasWidths ? { ...corner, width: size as number } : corner);
  }
  if (closed && corners.length > 1 && distance(corners[0], corners[corners.length - 1]) === 0) corners.pop();
  const fewest = closed ? 3 : 2;
  demand(corners.length >= fewest, 'the number of distinct points of this course', `${fewest} or more`, corners.length);
  return corners;
}

/**
 * Makes a course, which is a track or a road, from its centre line, in any unit and on any plane.
 *
 * @example
 * const track = createCourse([[0, 0, 0], [100, 0, 0], [100, 0, 60], [0, 0, 60]], { closed: true, width: 12 });
 * track.project([40, 0, 3]).distance; // 40
 * const remotes = createRemotes({ course: track });
 */
export function createCourse(points: readonly CoursePoint[], options: CourseOptions = {}): Course {
  checkOptions('createCourse', options, { closed: A_BOOLEAN, width: A_POSITIVE_NUMBER });
  const closed = options.closed ?? false;
  const distinct = readCorners(points, options);
  const corners = closed ? [...distinct, distinct[0]] : distinct;
  const line = new Polyline(corners, closed);
  // At a crossing, a car can be half a width off its own line and right on the other one.
  const crossingPenalty = corners[0].width ?? line.length / 100;
  const position = vec3();
  const heading = vec3();
  let segment = 0;

  /** Sets `segment`, and returns how far along it `s` lies. */
  function locate(s: number): number {
    demand(Number.isFinite(s), 'a distance along a course', 'a finite number', s);
    const contained = line.contain(s);
    segment = line.segmentAt(contained);
    return (contained - line.starts[segment]) / (line.span(segment) || 1);
  }

  return {
    length: line.length,
    closed,
    points: distinct,
    pointAt(s: number, out: Vec3 = vec3()): Vec3 {
      const share = locate(s);
      return lerp(out, corners[segment], corners[segment + 1], share);
    },
    tangentAt(s: number, out: Vec3 = vec3()): Vec3 {
      locate(s);
      return line.direction(out, segment);
    },
    widthAt(s: number): number | undefined {
      const share = locate(s);
      const from = corners[segment].width;
      return from && from + ((corners[segment + 1].width ?? from) - from) * share;
    },
    project(where: VectorLike, hint?: ProjectionHint, out: Projection = { distance: 0, point: vec3(), gap: 0 }) {
      demandVector('the position to project', where, position);
      if (hint?.near !== undefined) locate(hint.near);
      else {
        const direction = hint?.direction ? demandVector('the direction', hint.direction, heading) : zero(heading);
        segment = line.search(position, heading, normalize(heading, direction) > 0 ? crossingPenalty : 0);
      }
      segment = line.descend(segment, position);
      const share = line.shareOf(segment, position);
      out.distance = line.contain(line.starts[segment] + share * line.span(segment));
      out.gap = distance(lerp(out.point, corners[segment], corners[segment + 1], share), position);
      return out;
    },
  };
}
