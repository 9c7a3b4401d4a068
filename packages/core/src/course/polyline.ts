import { clamp, modulo } from '../math/scalar.js';
import { distance, dot, normalize, subtract, type Vec3, vec3 } from '../math/vector.js';

/** Segments per bounding ball: a search of the whole line skips the balls that are too far to matter. */
const CHUNK = 32;

const step = vec3();

/** Straight segments, measured by arc length. A closed line repeats its first corner at the end. */
export class Polyline {
  readonly length: number;
  readonly segments: number;
  /** The arc length at each corner. */
  readonly starts: Float64Array;

  constructor(
    readonly corners: readonly Vec3[],
    readonly closed: boolean,
  ) {
    this.segments = corners.length - 1;
    this.starts = new Float64Array(corners.length);
    for (let i = 0; i < this.segments; i++) this.starts[i + 1] = this.starts[i] + distance(corners[i], corners[i + 1]);
    this.length = this.starts[this.segments];
  }

  /** Wraps an arc length round a closed line, or holds it to the ends of an open one. */
  contain(s: number): number {
    return this.closed ? modulo(s, this.length) : clamp(s, 0, this.length);
  }

  /** The segment that holds the contained arc length `s`. */
  segmentAt(s: number): number {
    let low = 0;
    let high = this.segments - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= s) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  span(segment: number): number {
    return this.starts[segment + 1] - this.starts[segment];
  }

  direction(out: Vec3, segment: number): Vec3 {
    normalize(out, subtract(out, this.corners[segment + 1], this.corners[segment]));
    return out;
  }

  /** How far along a segment, from 0 to 1, the point nearest to `position` lies. */
  shareOf(segment: number, position: Vec3): number {
    const from = this.corners[segment];
    const to = this.corners[segment + 1];
    const x = to.x - from.x;
    const y = to.y - from.y;
    const z = to.z - from.z;
    const along = (position.x - from.x) * x + (position.y - from.y) * y + (position.z - from.z) * z;
    return clamp(along / (x * x + y * y + z * z), 0, 1);
  }

  /** The best segment of the whole line. One that lies across the unit vector `heading` costs `penalty` more. */
  search(position: Vec3, heading: Vec3, penalty: number): number {
    let best = 0;
    let least = Infinity;
    for (let first = 0; first < this.segments; first += CHUNK) {
      const end = Math.min(first + CHUNK, this.segments);
      const clearance = distance(position, this.corners[first]) - (this.starts[end] - this.starts[first]);
      if (clearance > 0 && clearance ** 2 > least) continue;
      for (let i = first; i < end; i++) {
        const cost = this.gapSquared(i, position) + penalty ** 2 * (1 - dot(this.direction(step, i), heading) ** 2);
        if (cost < least) {
          least = cost;
          best = i;
        }
      }
    }
    return best;
  }

  /** Walks both ways from a segment while the line stays about as near, so it never hops to another stretch. */
  descend(from: number, position: Vec3): number {
    let best = from;
    let least = this.gapSquared(from, position);
    for (let way = -1; way <= 1; way += 2) {
      for (let steps = 1; steps < this.segments; steps++) {
        const i = this.closed ? modulo(from + way * steps, this.segments) : from + way * steps;
        if (i < 0 || i >= this.segments) break;
        const gap = this.gapSquared(i, position);
        // The slack carries the walk over the inside of a corner, and over the wobbles of a recorded line.
        if (gap > least * 2) break;
        if (gap < least) {
          least = gap;
          best = i;
        }
      }
    }
    return best;
  }

  private gapSquared(segment: number, position: Vec3): number {
    const from = this.corners[segment];
    const to = this.corners[segment + 1];
    const share = this.shareOf(segment, position);
    const x = from.x + (to.x - from.x) * share - position.x;
    const y = from.y + (to.y - from.y) * share - position.y;
    const z = from.z + (to.z - from.z) * share - position.z;
    return x * x + y * y + z * z;
  }
}
