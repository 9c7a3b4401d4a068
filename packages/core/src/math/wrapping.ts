import { centred, modulo } from './scalar.js';
import type { Vec3 } from './vector.js';

/** The lowest and highest coordinate on each axis along which a world wraps round. */
export type WrapRanges = { [Axis in keyof Vec3]?: readonly [number, number] };

/** The arithmetic of a world whose edges may join. Both methods change a position in place. */
export class Wrapping {
  readonly #axes: { axis: keyof Vec3; low: number; size: number }[];

  constructor(ranges: WrapRanges = {}) {
    this.#axes = Object.entries(ranges).flatMap(([axis, range]) =>
      range ? { axis: axis as keyof Vec3, low: range[0], size: range[1] - range[0] } : [],
    );
  }

  /** Moves `position` by whole widths of the world to lie nearest to `near`. */
  unwrap(position: Vec3, near: Readonly<Vec3>): void {
    for (const { axis, size } of this.#axes) position[axis] = near[axis] + centred(position[axis] - near[axis], size);
  }

  /** Moves `position` by whole widths into the world. */
  wrap(position: Vec3): void {
    for (let i = 0; i < this.#axes.length; i++) {
      const { axis, low, size } = this.#axes[i];
      position[axis] = low + modulo(position[axis] - low, size);
    }
  }
}
