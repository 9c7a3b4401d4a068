import type { Course } from '@ghostline/core';

/** A body on a course that lies on the x-z plane. */
export interface RoadView {
  /** Its position along x, in the course's unit. */
  x: number;
  /** Its position along z. */
  z: number;
  /** Its direction, in radians: 0 faces +z and π/2 faces +x. */
  heading: number;
  /** Its distance along the course. */
  distance: number;
  /** The stretch of course between one sighting and the next. A share of its speed makes that a time. */
  stride: number;
}

const point = { x: 0, y: 0, z: 0 };

/**
 * The road as its driver sees it, which is the same on any track: `count + 2` numbers. First comes how far the centre
 * line lies to the left. The rest are the turns, in radians to the left, of a walk along it in `count + 1` strides,
 * beginning with the turn from the body's own heading.
 *
 * @example
 * const { distance } = course.project(position);
 * const view = { x: position.x, z: position.z, heading: rotation, distance, stride: 5 };
 * const [offset, ...turns] = roadAhead(course, view, 8);
 */
export function roadAhead(course: Course, { x, z, heading, distance, stride }: RoadView, count: number): number[] {
  course.pointAt(distance, point);
  const seen = [(point.x - x) * Math.cos(heading) - (point.z - z) * Math.sin(heading)];
  let facing = heading;
  for (let i = 1; i <= count + 1; i++) {
    const { x: fromX, z: fromZ } = point;
    course.pointAt(distance + i * stride, point);
    // Past the end of an open course, the walk stands still.
    const bearing = point.x === fromX && point.z === fromZ ? facing : Math.atan2(point.x - fromX, point.z - fromZ);
    const turn = bearing - facing;
    seen.push(turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI)));
    facing = bearing;
  }
  return seen;
}
