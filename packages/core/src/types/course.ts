import type { Vec3, VectorLike } from '../math/vector.js';

/** What tells the right stretch from another one nearby, at a crossing or beside a hairpin. */
export interface ProjectionHint {
  /** A distance along the course near the answer, such as the last one. The search stays on that stretch. */
  near?: number;
  /** The direction of travel, of any length. Without `near`, it picks the stretch that runs along it, either way. */
  direction?: VectorLike;
}

/** The place on a course that is nearest to a position. */
export interface Projection {
  /** Arc length from the first point, from 0 to the course's length. */
  distance: number;
  /** The nearest point of the centre line. */
  point: Vec3;
  /** How far the position is from that point. */
  gap: number;
}

/** A line of straight segments, from `createCourse` only. Distances wrap round a closed course, and stop at the ends of an open one. */
export interface Course {
  /** Along the centre line. */
  readonly length: number;
  /** Whether the last point joins the first, as on a circuit. */
  readonly closed: boolean;
  /** The points given, less repeats. `createCourse(course.points, { closed })` makes the same course. */
  readonly points: readonly Readonly<
    Vec3 & {
      /** The whole width there, if the course has widths. */
      width?: number;
    }
  >[];
  /** The point of the centre line that is `distance` from the start. */
  pointAt(distance: number, out?: Vec3): Vec3;
  /** The unit direction of the segment there. */
  tangentAt(distance: number, out?: Vec3): Vec3;
  /** The whole width there, or undefined on a course without widths. */
  widthAt(distance: number): number | undefined;
  /** The nearest place to `position`. */
  project(position: VectorLike, hint?: ProjectionHint, out?: Projection): Projection;
}
