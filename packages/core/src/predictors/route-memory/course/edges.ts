import { addScaled, length, reject, subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Course, Projection } from '../../../types/course.js';
import { planeOf } from './plane.js';

/** Forecasts are kept a little inside the edge, as the curve between them can bulge. */
const INSET = 0.96;

const [offset, along] = [vec3(), vec3()];
const projected: Projection = { distance: 0, point: vec3(), gap: 0 };

/** Keeps the forecasts of an entity that was last seen on a course with widths between its edges. */
export class CourseEdges {
  readonly #course: Course;
  readonly #normal: Vec3;
  /** Where along the course the entity is, or NaN if it is off it; and its speed along the course. */
  #start = Number.NaN;
  #speed = 0;
  #limit = INSET;

  constructor(course: Course) {
    this.#course = course;
    this.#normal = planeOf(course);
  }

  observe(position: Vec3, projection: Projection, speed: number): void {
    const outwards = this.#outwardShare(position, projection);
    this.#start = outwards <= 1 ? projection.distance : Number.NaN;
    this.#limit = Math.max(INSET, outwards);
    this.#speed = speed;
  }

  /** Moves the forecast for `t` seconds ahead sideways onto the course. Height is left alone: it may be a jump. */
  keepInside(position: Vec3, t: number): void {
    const course = this.#course;
    const start = this.#start;
    if (Number.isNaN(start) || !(length(position) < 1e29)) return;
    const ahead = { near: start + this.#speed * t };
    const { gap } = course.project(position, ahead, projected);
    if (this.#outwardShare(position, projected) <= this.#limit) return;
    // Whichever is nearer: the stretch that the entity should have reached, or the one that it was on.
    if (course.project(position, { near: start }, projected).gap > gap) course.project(position, ahead, projected);
    const outwards = this.#outwardShare(position, projected);
    if (outwards > this.#limit) addScaled(position, position, offset, this.#limit / outwards - 1);
  }

  /** How far towards the edge a position is: 1 is on it. It leaves the way there in `offset`. */
  #outwardShare(position: Vec3, { distance, point }: Projection): number {
    const course = this.#course;
    reject(offset, subtract(offset, position, point), this.#normal);
    // An open course has no wall across its ends.
    if (!course.closed && (distance === 0 || distance >= course.length)) {
      reject(offset, offset, course.tangentAt(distance, along));
    }
    return (2 * length(offset)) / (course.widthAt(distance) ?? Infinity);
  }
}
