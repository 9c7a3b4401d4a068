import type { Course } from '../../course/course.js';
import { clamp, modulo } from '../../math/scalar.js';
import { addScaled, cross, distance, length, lerp, rate, subtract, type Vec3, vec3 } from '../../math/vector.js';

const MOST_POINTS = 16_384;
/** Gentle bends are taken faster than their radius says: the road's width straightens them, and speed adds grip. */
const WIDE_BEND_BONUS = 0.15;

const [before, after] = [vec3(), vec3()];

/** A course as someone would drive it who cuts every corner over about `reach`, with the room to go fast on it. */
export class SmoothedCourse {
  private readonly points: Vec3[];
  /** The length of the smoothed line up to each point, and on to the end of the lap. */
  private readonly odometer = [0];
  private readonly step: number;
  private readonly closed: boolean;
  /** Speed² ÷ grip that the corners allow, going forwards and going backwards. It is a length. */
  private readonly rooms: [number[], number[]];

  constructor(course: Course, reach: number) {
    const segments = clamp(Math.ceil((3 * course.length) / reach), 8, MOST_POINTS);
    this.closed = course.closed;
    this.step = course.length / segments;
    this.points = Array.from({ length: segments + (course.closed ? 0 : 1) }, (_, i) => course.pointAt(i * this.step));
    // Each round of [¼ ½ ¼] adds half a step² of variance.
    for (let round = Math.round(2 * (reach / this.step) ** 2); round > 0; round--) {
      this.points = this.points.map((point, i) => {
        const middle = lerp(vec3(), this.point(i - 1, before), this.point(i + 1, after), 0.5);
        return lerp(middle, middle, point, 0.5);
      });
    }
    for (let i = 0; i < segments; i++) {
      this.odometer.push(this.odometer[i] + distance(this.points[i], this.point(i + 1, after)));
    }
    const radii = this.points.map((point, i) => {
      subtract(before, point, this.point(i - 1, before));
      subtract(after, this.point(i + 1, after), point);
      const cubed = ((length(before) + length(after)) / 2) ** 3;
      const radius = Math.min(course.length * 100, cubed / length(cross(before, before, after)) || 0);
      return radius * (radius / reach / 3) ** WIDE_BEND_BONUS;
    });
    this.rooms = [this.brakeFor(radii, 1), this.brakeFor(radii, -1)];
  }

  /** Writes the point at the course's own distance `s`, and its rate of change with `s`. */
  sample(s: number, position: Vec3, slope: Vec3): void {
    const i = Math.round(s / this.step) || 0;
    const u = s / this.step - i;
    // A quadratic B-spline, so that the direction has no steps.
    this.point(i, position);
    rate(before, this.point(i - 1, before), position, this.step);
    rate(after, position, this.point(i + 1, after), this.step);
    addScaled(position, position, before, (-this.step * (0.5 - u) ** 2) / 2);
    addScaled(position, position, after, (this.step * (0.5 + u) ** 2) / 2);
    lerp(slope, before, after, 0.5 + u);
  }

  /** How far it is along this line to the course's own distance `s`. */
  lengthTo(s: number): number {
    const { odometer } = this;
    const segments = odometer.length - 1;
    const laps = this.closed ? Math.floor(s / this.step / segments) : 0;
    const place = s / this.step - laps * segments;
    const i = clamp(Math.floor(place), 0, segments - 1);
    return laps * odometer[segments] + odometer[i] + (odometer[i + 1] - odometer[i]) * (place - i);
  }

  room(s: number, way: number): number {
    const rooms = this.rooms[way > 0 ? 0 : 1];
    const i = Math.floor(s / this.step) || 0;
    return rooms[this.index(i)] + (rooms[this.index(i + 1)] - rooms[this.index(i)]) * (s / this.step - i);
  }

  private index(i: number): number {
    const count = this.points.length;
    return clamp(this.closed ? modulo(i, count) : i, 0, count - 1) || 0;
  }

  /** An open course runs straight on past its ends. */
  private point(i: number, out: Vec3): Vec3 {
    const { points } = this;
    const held = this.index(i);
    if (this.closed || held === i) return lerp(out, points[held], points[held], 0);
    return lerp(out, points[held], points[held - Math.sign(i - held)], -Math.abs(i - held));
  }

  /** Leaves room to brake for each corner, taking brakes to be as strong as grip. */
  private brakeFor(radii: readonly number[], way: number): number[] {
    const rooms = [...radii];
    const count = rooms.length;
    for (let n = 0; n < 2 * count; n++) {
      const i = way > 0 ? count - 1 - (n % count) : n % count;
      const next = this.index(i + way);
      rooms[i] = Math.min(rooms[i], rooms[next] + 2 * distance(this.points[i], this.points[next]));
    }
    return rooms;
  }
}

const cache = new WeakMap<Course, Map<number, SmoothedCourse>>();

/** The course smoothed over 2^(level / 2). Entities of like speed share one. */
export function smoothedCourse(course: Course, level: number): SmoothedCourse {
  const levels = cache.get(course) ?? new Map<number, SmoothedCourse>();
  cache.set(course, levels);
  const widest = Math.floor(2 * Math.log2(course.length / 12));
  const held = clamp(level, widest - 18, widest) || 0;
  const smoothed = levels.get(held) ?? new SmoothedCourse(course, 2 ** (held / 2));
  levels.set(held, smoothed);
  return smoothed;
}
