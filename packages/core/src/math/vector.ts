import { ownShape } from './shape.js';

/** A point or a direction. */
export interface Vec3 {
  /** Along the x axis. */
  x: number;
  /** Along the y axis. */
  y: number;
  /** Along the z axis: 0 in a 2D game. */
  z: number;
}

/** A vector as games send it. A missing `z` is 0. */
export type VectorLike =
  | {
      /** Along the x axis. */
      readonly x: number;
      /** Along the y axis. */
      readonly y: number;
      /** Along the z axis. */
      readonly z?: number;
    }
  | ArrayLike<number>;

const Vector = /* @__PURE__ */ ownShape(function (this: Vec3, x: number, y: number, z: number): void {
  this.x = x;
  this.y = y;
  this.z = z;
});

export const vec3 = (x = 0, y = 0, z = 0): Vec3 => new Vector(x, y, z);

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

// These do not call `set`: V8 would allocate for its three numbers wherever it does not inline it.
export function copy(out: Vec3, a: Vec3): Vec3 {
  out.x = a.x;
  out.y = a.y;
  out.z = a.z;
  return out;
}

export function scale(out: Vec3, a: Vec3, k: number): Vec3 {
  out.x = a.x * k;
  out.y = a.y * k;
  out.z = a.z * k;
  return out;
}

export function subtract(out: Vec3, a: Vec3, b: Vec3): Vec3 {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

/** out = a + b·k */
export function addScaled(out: Vec3, a: Vec3, b: Vec3, k: number): Vec3 {
  out.x = a.x + b.x * k;
  out.y = a.y + b.y * k;
  out.z = a.z + b.z * k;
  return out;
}

export function lerp(out: Vec3, a: Vec3, b: Vec3, k: number): Vec3 {
  out.x = a.x + (b.x - a.x) * k;
  out.y = a.y + (b.y - a.y) * k;
  out.z = a.z + (b.z - a.z) * k;
  return out;
}

export const zero = (out: Vec3): Vec3 => set(out, 0, 0, 0);
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Vec3): number => Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);

/** out = (to − from) / seconds */
export const rate = (out: Vec3, from: Vec3, to: Vec3, seconds: number): Vec3 =>
  scale(out, subtract(out, to, from), 1 / seconds);

export const cross = (out: Vec3, a: Vec3, b: Vec3): Vec3 =>
  set(out, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

/** The part of `a` at right angles to the unit vector `axis`. */
export const reject = (out: Vec3, a: Vec3, axis: Vec3): Vec3 => addScaled(out, a, axis, -dot(a, axis));

export const distanceSquared = (a: Vec3, b: Vec3): number => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;
export const distance = (a: Vec3, b: Vec3): number => Math.sqrt(distanceSquared(a, b));

/** Writes the direction of `a` (zero if it has none) and returns its length. */
export function normalize(out: Vec3, a: Vec3): number {
  const size = length(a);
  scale(out, a, size > 1e-150 ? 1 / size : 0);
  return size;
}

export function load(out: Vec3, from: ArrayLike<number>, at: number): Vec3 {
  out.x = from[at];
  out.y = from[at + 1];
  out.z = from[at + 2];
  return out;
}

export function store(to: Float64Array | number[], at: number, a: Vec3): void {
  to[at] = a.x;
  to[at + 1] = a.y;
  to[at + 2] = a.z;
}
