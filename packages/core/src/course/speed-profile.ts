import { A_POSITIVE_NUMBER, checkOptions, demand, isNumber } from '../check.js';
import { clamp, modulo } from '../math/scalar.js';
import { cross, dot, length, subtract, vec3 } from '../math/vector.js';
import type { Course } from '../types/course.js';
import { isCourse } from './course.js';

/** A car's limits, in the course's unit and seconds. */
export interface SpeedProfileOptions {
  /** The greatest speed, per second. */
  topSpeed: number;
  /** The greatest sideways acceleration, per second squared. Too high, and bends are taken too fast. */
  cornering: number;
  /** The greatest deceleration, per second squared. Too high, and the car brakes too late. Default: `cornering`. */
  braking?: number;
  /**
   * The greatest forward acceleration, per second squared. Too low, and the car is slow out of bends. Default: half of
   * `cornering`.
   */
  acceleration?: number;
}

/** How fast a car can go at each point of a line. */
export interface SpeedProfile {
  /** The time from end to end, or of a flying lap, in ms. */
  readonly duration: number;
  /** The speed at a distance along the line, per second. */
  speedAt(distance: number): number;
}

const MOST_STEPS = 20_000;

/** The angle between the chords to `reach` either side, per unit of length. */
function curvatureAt(line: Course, s: number, reach: number): number {
  const middle = line.closed ? s : clamp(s, reach, line.length - reach);
  const here = line.pointAt(middle);
  const before = subtract(vec3(), here, line.pointAt(middle - reach));
  const after = subtract(vec3(), line.pointAt(middle + reach), here);
  return Math.atan2(length(cross(vec3(), before, after)), dot(before, after)) / reach;
}

/**
 * The fastest that a car can follow a line, such as `idealLine(course)`. Each limit holds by itself.
 *
 * @example
 * const profile = speedProfile(idealLine(course), { topSpeed: 50, cornering: 20 });
 * console.log(`A lap takes ${profile.duration} ms, and starts at ${profile.speedAt(0)} m/s`);
 */
export function speedProfile(line: Course, options: SpeedProfileOptions): SpeedProfile {
  demand(isCourse(line), 'the line of speedProfile', 'a course from createCourse() or idealLine()', line);
  const limit = A_POSITIVE_NUMBER;
  checkOptions('speedProfile', options, { topSpeed: limit, cornering: limit, braking: limit, acceleration: limit });
  const { topSpeed, cornering, braking = cornering, acceleration = cornering / 2 } = options;
  demand(topSpeed !== undefined, 'the option "topSpeed" of speedProfile', limit[1], topSpeed);
  demand(cornering !== undefined, 'the option "cornering" of speedProfile', limit[1], cornering);

  const { closed, points } = line;
  const steps = Math.min(2 * points.length, MOST_STEPS);
  const step = line.length / steps;
  const count = closed ? steps : steps + 1;
  // Chords of two segments or so, as a shorter one sees only straights and corners.
  const reach = Math.min(4 * step, line.length / 4);
  const squares = Float64Array.from({ length: count }, (_, i) =>
    Math.min(topSpeed ** 2, cornering / curvatureAt(line, i * step, reach)),
  );
  // Twice round a loop carries each limit over its seam.
  const links = closed ? 2 * steps : steps;
  for (let i = 0; i < links; i++) {
    squares[(i + 1) % count] = Math.min(squares[(i + 1) % count], squares[i % count] + 2 * acceleration * step);
  }
  for (let i = links - 1; i >= 0; i--) {
    squares[i % count] = Math.min(squares[i % count], squares[(i + 1) % count] + 2 * braking * step);
  }
  let duration = 0;
  for (let i = 0; i < steps; i++)
    duration += (2000 * step) / (Math.sqrt(squares[i]) + Math.sqrt(squares[(i + 1) % count]));

  return {
    duration,
    speedAt(distance: number): number {
      demand(isNumber(distance), 'a distance along a line', 'a finite number', distance);
      const at = (closed ? modulo(distance, line.length) : clamp(distance, 0, line.length)) / step;
      const i = clamp(Math.floor(at), 0, steps - 1);
      return Math.sqrt(squares[i] + (squares[(i + 1) % count] - squares[i]) * (at - i));
    },
  };
}
