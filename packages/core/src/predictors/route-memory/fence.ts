import type { Course, Projection } from '../../course/course.js';
import { addScaled, cross, dot, length, normalize, reject, subtract, type Vec3, vec3 } from '../../math/vector.js';

/** Knots are kept a little inside the edge, as the curve between them can bulge. */
const INSET = 0.96;

const [offset, across, along] = [vec3(), vec3(), vec3()];
const projected: Projection = { distance: 0, point: vec3(), gap: 0 };

/** The normal of the plane in which a course mostly lies; zero for a straight one. */
function planeOf({ points }: Course): Vec3 {
  const normal = vec3();
  for (let i = 2; i < points.length; i++) {
    cross(across, subtract(offset, points[i - 1], points[0]), subtract(along, points[i], points[0]));
    addScaled(normal, normal, across, dot(across, normal) < 0 ? -1 : 1);
  }
  normalize(normal, normal);
  return normal;
}

const planes = new WeakMap<Course, Vec3>();

/** Keeps the forecasts of an entity that was last seen on a course with widths between its edges. */
export class Fence {
  private readonly normal: Vec3;
  private start = Number.NaN;
  /** The speed along the course. */
  private speed = 0;
  private limit = INSET;

  constructor(private readonly course: Course) {
    this.normal = planes.get(course) ?? planeOf(course);
    planes.set(course, this.normal);
  }

  observe(position: Vec3, velocity: Vec3, elapsed: number): void {
    const { course } = this;
    const near = this.start + this.speed * elapsed;
    course.project(position, elapsed > 0 && !Number.isNaN(near) ? { near } : { direction: velocity }, projected);
    const outwards = this.outwardShare(position);
    this.start = outwards <= 1 ? projected.distance : Number.NaN;
    this.limit = Math.max(INSET, outwards);
    this.speed = dot(velocity, course.tangentAt(projected.distance, along));
  }

  /** Moves the forecast for `t` seconds ahead sideways onto the course. Height is left alone: it may be a jump. */
  confine(t: number, position: Vec3): void {
    if (Number.isNaN(this.start) || !(length(position) < 1e29)) return;
    // Whichever is nearer: the stretch that the entity was on, or the one that it should have reached.
    const { gap } = this.course.project(position, { near: this.start }, projected);
    if (this.course.project(position, { near: this.start + this.speed * t }, projected).gap > gap) {
      this.course.project(position, { near: this.start }, projected);
    }
    const outwards = this.outwardShare(position);
    if (outwards > this.limit) addScaled(position, position, offset, this.limit / outwards - 1);
  }

  /** How far towards the edge a position is, after its projection: 1 is on it. It leaves the way there in `offset`. */
  private outwardShare(position: Vec3): number {
    const { course } = this;
    const { distance, point } = projected;
    reject(offset, subtract(offset, position, point), this.normal);
    // An open course has no wall across its ends.
    if (!course.closed && (distance === 0 || distance >= course.length))
      reject(offset, offset, course.tangentAt(distance, along));
    return (2 * length(offset)) / (course.widthAt(distance) ?? Infinity);
  }
}
