import type { Vec3 } from '@ghostline/core';
import { AXES, distance } from '../maths.js';
import type { Run, Sample } from '../replay/run.js';

/** A column of numbers that grows. Those never set are NaN. */
class Column {
  #values = new Float64Array(0);

  get(i: number): number {
    return this.#values[i] ?? Number.NaN;
  }

  set(i: number, value: number): void {
    const old = this.#values;
    if (i >= old.length) {
      this.#values = new Float64Array(Math.ceil(1.5 * i) + 8).fill(Number.NaN, old.length);
      this.#values.set(old);
    }
    this.#values[i] = value;
  }
}

class Vectors {
  readonly #numbers = new Column();

  get(i: number): Vec3 {
    return { x: this.#numbers.get(3 * i), y: this.#numbers.get(3 * i + 1), z: this.#numbers.get(3 * i + 2) };
  }

  set(i: number, vector: Vec3): void {
    for (const [k, axis] of AXES.entries()) this.#numbers.set(3 * i + k, vector[axis]);
  }
}

/** A run's samples in typed arrays. As objects, those of the longest file would not fit in a small heap. */
export class PackedRun {
  length = 0;
  readonly #times = new Column();
  readonly #positions = new Vectors();
  #velocities = new Vectors();
  /** A rotation is a quaternion's vector part and its w, or an angle in place of w alone. */
  readonly #vectorParts = new Vectors();
  readonly #scalarParts = new Column();
  readonly #teleports = new Column();

  constructor(public name: string) {}

  push({ time, position, velocity, rotation, teleport }: Sample): void {
    const i = this.length++;
    this.#times.set(i, time);
    this.#positions.set(i, position);
    if (velocity) this.#velocities.set(i, velocity);
    if (typeof rotation === 'object') this.#vectorParts.set(i, rotation);
    if (rotation !== undefined) this.#scalarParts.set(i, typeof rotation === 'object' ? rotation.w : rotation);
    if (teleport) this.markTeleport(i);
  }

  at(i: number): Sample {
    const sample: Sample = { time: this.timeAt(i), position: this.#positions.get(i) };
    const [velocity, vectorPart, w] = [this.#velocities.get(i), this.#vectorParts.get(i), this.#scalarParts.get(i)];
    if (!Number.isNaN(velocity.x)) sample.velocity = velocity;
    if (!Number.isNaN(w)) sample.rotation = Number.isNaN(vectorPart.x) ? w : { ...vectorPart, w };
    if (this.#teleports.get(i) === 1) sample.teleport = true;
    return sample;
  }

  timeAt(i: number): number {
    return this.#times.get(i);
  }

  get duration(): number {
    return this.timeAt(this.length - 1) - this.timeAt(0);
  }

  unpack(): Run {
    return { name: this.name, samples: Array.from({ length: this.length }, (_, i) => this.at(i)) };
  }

  /** The time from each sample to the next. */
  steps(): Float64Array {
    return new Float64Array(this.length - 1).map((_, i) => this.timeAt(i + 1) - this.timeAt(i));
  }

  /** The speed from each sample to the next, per unit of the times. */
  speeds(): Float64Array {
    return this.steps().map((step, i) => distance(this.#positions.get(i), this.#positions.get(i + 1)) / step);
  }

  /** The lowest and the highest corner of the box that holds every position. */
  bounds(): [Vec3, Vec3] {
    const [low, high] = [this.#positions.get(0), this.#positions.get(0)];
    for (let i = 1; i < this.length; i++) {
      const position = this.#positions.get(i);
      for (const axis of AXES) {
        low[axis] = Math.min(low[axis], position[axis]);
        high[axis] = Math.max(high[axis], position[axis]);
      }
    }
    return [low, high];
  }

  /** Changes every time into ms. It rounds to the nanosecond, so that times in s and in ms give the same numbers. */
  retime(toMs: (time: number) => number): void {
    for (let i = 0; i < this.length; i++) this.#times.set(i, Math.round(toMs(this.timeAt(i)) * 1e6) / 1e6);
  }

  markTeleport(i: number): void {
    this.#teleports.set(i, 1);
  }

  dropVelocities(): void {
    this.#velocities = new Vectors();
  }
}
