import { clamp, modulo } from '../../../math/scalar.js';
import { cross, distance, length, lerp, rate, subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Course } from '../../../types/course.js';
import { addReplay, clearPoint, type Replay, type TrailPoint } from '../passes/index.js';

const MOST_POINTS = 8192;
/** Gentle bends are taken faster than their radius says: the road's width straightens them, and speed adds grip. */
const WIDE_BEND_BONUS = 0.15;

const [before, after] = [vec3(), vec3()];

/**
 * A course as someone would drive it who cuts every corner. It is laid out as a trail whose time is the distance driven
 * along the course, in thousandths, and whose odometer is the speed² ÷ grip that the corners ahead allow.
 */
export interface DrivingLine extends Replay {
  /** Infinity for an open course. */
  lap: number;
}

/** `way` is 1 to drive it forwards, and −1 backwards. Corners are cut over about `reach`. */
function createLine(course: Course, way: number, reach: number): DrivingLine {
  const { closed } = course;
  const segments = clamp(Math.ceil((2 * course.length) / reach), 8, MOST_POINTS);
  const step = course.length / segments;
  const count = closed ? segments : segments + 1;
  const indexOf = (i: number): number => (closed ? modulo(i, count) : clamp(i, 0, count - 1));
  let points = Array.from({ length: count }, (_, i) => course.pointAt((way > 0 ? i : segments - i) * step));
  let blurred = points.map(() => vec3());
  // An open course runs straight on past its ends.
  const pointAt = (i: number): Vec3 =>
    points[i] ?? (closed ? points[indexOf(i)] : lerp(vec3(), points[indexOf(i)], points[i < 0 ? 1 : count - 2], -1));
  // Each round of [¼ ½ ¼] adds half a step² of variance.
  for (let round = Math.round(2 * (reach / step) ** 2); round > 0; round--) {
    for (let i = 0; i < count; i++) lerp(blurred[i], points[i], lerp(before, pointAt(i - 1), pointAt(i + 1), 0.5), 0.5);
    [points, blurred] = [blurred, points];
  }

  const rooms = points.map((point, i) => {
    subtract(before, point, pointAt(i - 1));
    subtract(after, pointAt(i + 1), point);
    const cubed = ((length(before) + length(after)) / 2) ** 3;
    const radius = Math.min(100 * course.length, cubed / length(cross(before, before, after)) || 0);
    return radius * (radius / reach / 3) ** WIDE_BEND_BONUS;
  });
  // Room to brake for each corner, taking brakes to be as strong as grip.
  for (let n = 2 * count - 1; n >= 0; n--) {
    const i = n % count;
    rooms[i] = Math.min(rooms[i], rooms[indexOf(i + 1)] + 2 * distance(points[i], points[indexOf(i + 1)]));
  }

  const rows: number[] = [];
  for (let i = 0; i <= segments; i++) {
    const { x, y, z } = pointAt(i);
    const slope = rate(after, pointAt(i - 1), pointAt(i + 1), 2 * step);
    rows.push(1000 * i * step, x, y, z, slope.x, slope.y, slope.z, rooms[indexOf(i)]);
  }
  const lap = closed ? course.length : Infinity;
  return { rows, count: segments + 1, match: 0, index: 0, spacing: 1000 * step, pace: 1, weight: 1, lap };
}

/** Writes the point at a distance along the course, with its rate of change as the velocity. */
export function sampleLine(line: DrivingLine, along: number, out: TrailPoint): TrailPoint {
  addReplay(clearPoint(out), line, line.lap < Infinity ? modulo(along, line.lap) : along);
  return out;
}

const lines = new WeakMap<Course, Map<number, DrivingLine>>();

/** The line that cuts corners over 2^(level ÷ 2). Entities of like speed share one. */
export function drivingLine(course: Course, way: number, level: number): DrivingLine {
  const known = lines.get(course) ?? new Map<number, DrivingLine>();
  const widest = Math.floor(2 * Math.log2(course.length / 12));
  const held = clamp(level, widest - 16, widest) || 0;
  const line = known.get(held + way / 4) ?? createLine(course, way, 2 ** (held / 2));
  lines.set(course, known.set(held + way / 4, line));
  return line;
}
