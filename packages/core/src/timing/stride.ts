import { length, scale, type Vec3, vec3 } from '../math/vector.js';

/** The share of its length that a step is remembered with, one snapshot later. */
const MEMORY = 0.8;
/** Along a steady axis, a tick's travel has changed by less than this share. */
const STEADY_CHANGE = 0.1;
/** An axis with less than this share of the step may be steady by chance. */
const LEAST_SHARE = 0.25;
const AXES = ['x', 'y', 'z'] as const;

/** How far an entity goes in one of its sender's ticks. */
export class Stride {
  #usualLength = 0;
  readonly #last = vec3();
  #steadyAxis: keyof Vec3 | undefined;

  /**
   * How many ticks a step seems to span. In a jump its length says little, as that shrinks towards the top, but the
   * run goes on evenly along one axis.
   */
  ticksIn(step: Vec3): number {
    const axis = this.#steadyAxis;
    const strides = axis ? step[axis] / this.#last[axis] : 0;
    // Anything but a whole number of them is a change of speed.
    const isWhole = Math.abs(strides - Math.round(strides)) < STEADY_CHANGE;
    return Math.round(Math.max(length(step) / this.#usualLength || 1, isWhole ? strides : 0));
  }

  add(step: Vec3, ticks: number): void {
    const last = this.#last;
    const least = LEAST_SHARE * length(step);
    this.#steadyAxis = AXES.find(
      (axis) => Math.abs(step[axis]) > least && Math.abs(step[axis] / ticks / last[axis] - 1) < STEADY_CHANGE,
    );
    scale(last, step, 1 / ticks);
    this.#usualLength = Math.max(length(last), MEMORY * this.#usualLength);
  }
}
