import { Polyline } from '../../course/polyline.js';
import { hermite, POSITION, ROW, VELOCITY } from '../../math/hermite.js';
import type { Motion } from '../../math/motion.js';
import { motion } from '../../math/motion.js';
import { clamp, modulo } from '../../math/scalar.js';
import { addScaled, distance, dot, length, load, rate, store, subtract, type Vec3, vec3 } from '../../math/vector.js';

/** A point of a path, with the ms at which it is passed. The times are its speed profile. */
export type Knot = Vec3 & { time: number };

/** Two motions run the same way if the cosine between them is above this: within about 45°. */
const SAME_WAY = 0.7;
const REFINEMENTS = 3;

const here = motion();
const step = vec3();

const runsAlong = (a: Vec3, b: Vec3): boolean => dot(a, b) > SAME_WAY * length(a) * length(b);

/** A smooth path through knots whose times rise from 0. A closed one repeats its first point at the end. */
export class Path {
  readonly duration: number;
  readonly line: Polyline;
  private readonly rows: Float64Array;
  private longestStep = 0;

  constructor(
    readonly knots: readonly Knot[],
    readonly closed: boolean,
  ) {
    const last = knots.length - 1;
    this.duration = knots[last].time;
    this.line = new Polyline(knots, closed);
    this.rows = new Float64Array(knots.length * ROW);
    for (const [i, knot] of knots.entries()) {
      const before = knots[i > 0 ? i - 1 : closed ? last - 1 : 0];
      const after = knots[i < last ? i + 1 : closed ? 1 : last];
      const span = after.time - before.time + (closed && (i === 0 || i === last) ? this.duration : 0);
      this.rows[i * ROW] = knot.time;
      store(this.rows, i * ROW + POSITION, knot);
      store(this.rows, i * ROW + VELOCITY, rate(step, before, after, span / 1000));
      this.longestStep = Math.max(this.longestStep, distance(knot, after));
    }
  }

  /** The motion at a time on the path's own clock. It goes round a closed path, and straight on beyond an open one. */
  sample(time: number, out: Motion): Motion {
    const held = this.contain(time);
    const at = this.segmentAt(held) * ROW;
    hermite(out, this.rows, at, at + ROW, held);
    if (!this.closed) addScaled(out.position, out.position, out.velocity, (time - held) / 1000);
    return out;
  }

  distanceAt(time: number): number {
    const held = this.contain(time);
    const i = this.segmentAt(held);
    const { knots, line } = this;
    return line.starts[i] + (line.span(i) * (held - knots[i].time)) / (knots[i + 1].time - knots[i].time);
  }

  timeAt(distanceAlong: number): number {
    const { knots, line } = this;
    const held = line.contain(distanceAlong);
    const i = line.segmentAt(held);
    return knots[i].time + ((knots[i + 1].time - knots[i].time) * (held - line.starts[i])) / (line.span(i) || 1);
  }

  /** The time near `guess` at which the path is nearest to `position`. It is not wrapped, so differences hold. */
  project(position: Vec3, guess: number): number {
    let time = guess;
    for (let i = 0; i < REFINEMENTS; i++) {
      const { velocity } = this.sample(time, here);
      const seconds = dot(subtract(step, position, here.position), velocity) / dot(velocity, velocity);
      time += clamp(1000 * seconds || 0, -300, 300);
    }
    return time;
  }

  /** The time of each pass that comes within `reach` of a motion and runs the same way. */
  passes({ position, velocity }: Motion, reach: number): number[] {
    const { knots, longestStep } = this;
    const nearest: number[] = [];
    let least = Infinity;
    for (let i = 0; i < knots.length; i++) {
      const gap = distance(knots[i], position);
      if (gap > reach + longestStep || !runsAlong(load(step, this.rows, i * ROW + VELOCITY), velocity)) {
        least = Infinity;
        // No knot before this many steps can be within reach.
        i += Math.max(0, Math.floor((gap - reach) / longestStep) - 2);
      } else if (gap < least) {
        if (least < Infinity) nearest.pop();
        nearest.push(knots[i].time);
        least = gap;
      }
    }
    return nearest
      .map((guess) => this.contain(this.project(position, guess)))
      .filter((time) => distance(this.sample(time, here).position, position) <= reach);
  }

  private contain(time: number): number {
    return this.closed ? modulo(time, this.duration) : clamp(time, 0, this.duration);
  }

  private segmentAt(time: number): number {
    let low = 0;
    for (let high = this.knots.length - 2; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.rows[middle * ROW] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
