import type { Course } from '@ghostline/core';
import { distance } from '../../maths.js';

const SAMPLES = 500;
/** The laps that are tried, as shares of the line. A shorter lap shows in its multiples. */
const [SHORTEST, LONGEST] = [0.1, 0.9];
/** Two laps are in one place when they are this near, as a share of a lap. */
const NEAR = 0.02;
/** This share of the way may be elsewhere, such as in the pits. */
const ASTRAY = 0.2;

/**
 * Whether the line goes round more than once: most of it is passed again a fixed distance later. To pass the start
 * again is not enough, as a figure of eight may do that.
 */
export function hasSeveralLaps(course: Course): boolean {
  const { points, closed } = course;
  const length = course.length - (closed ? distance(points[0], points[points.length - 1]) : 0);
  const step = length / SAMPLES;
  const samples = Array.from({ length: SAMPLES }, (_, i) => course.pointAt(i * step));
  for (let lap = SHORTEST * SAMPLES; lap <= LONGEST * SAMPLES; lap++) {
    const later = samples.slice(lap);
    const astray = later.filter((point, i) => distance(point, samples[i]) > NEAR * lap * step);
    if (astray.length <= ASTRAY * later.length) return true;
  }
  return false;
}
