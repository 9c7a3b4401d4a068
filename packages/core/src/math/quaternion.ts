import { ownShape } from './shape.js';
import { dot, set, store, type Vec3 } from './vector.js';

/** A rotation, as a unit quaternion. */
export interface Quat {
  /** The axis's x, times the sine of half the angle. */
  x: number;
  /** The same for y. */
  y: number;
  /** The same for z. */
  z: number;
  /** The cosine of half the angle. */
  w: number;
}

/** A quaternion, as an object or as `[x, y, z, w]`, or a single angle about `up` in radians. */
export type RotationLike = Readonly<Quat> | ArrayLike<number> | number;

const Quaternion = /* @__PURE__ */ ownShape(function (this: Quat): void {
  this.x = 0;
  this.y = 0;
  this.z = 0;
  this.w = 1;
});

export const quat = (): Quat => new Quaternion();

export function setQuat(out: Quat, x: number, y: number, z: number, w: number): Quat {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  return out;
}

// This does not call `setQuat`: V8 would allocate for its four numbers wherever it does not inline it.
export function copyQuat(out: Quat, q: Quat): Quat {
  out.x = q.x;
  out.y = q.y;
  out.z = q.z;
  out.w = q.w;
  return out;
}

export const invert = (out: Quat, q: Quat): Quat => setQuat(out, -q.x, -q.y, -q.z, q.w);

/** The rotation `b` followed by `a`. */
export function multiply(out: Quat, a: Quat, { x, y, z, w }: Quat): Quat {
  const { x: i, y: j, z: k, w: r } = a;
  out.x = r * x + i * w + j * z - k * y;
  out.y = r * y - i * z + j * w + k * x;
  out.z = r * z + i * y - j * x + k * w;
  out.w = r * w - i * x - j * y - k * z;
  return out;
}

export function makeUnit(q: Quat): void {
  const { x, y, z, w } = q;
  const k = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  q.x = x * k;
  q.y = y * k;
  q.z = z * k;
  q.w = w * k;
}

export function loadQuat(out: Quat, from: number[], at: number): Quat {
  out.x = from[at];
  out.y = from[at + 1];
  out.z = from[at + 2];
  out.w = from[at + 3];
  return out;
}

export function storeQuat(to: number[], at: number, q: Quat): void {
  store(to, at, q);
  to[at + 3] = q.w;
}

export function fromAxisAngle(out: Quat, axis: Vec3, angle: number): Quat {
  const sine = Math.sin(angle / 2);
  return setQuat(out, axis.x * sine, axis.y * sine, axis.z * sine, Math.cos(angle / 2));
}

const step = quat();

/** V8 would allocate to pass the factor to a function too long to inline. */
const factor = new Float64Array(1);

/** `q`, turned further by the world-axis rotation vector `turn` times `k`. */
export function turnBy(out: Quat, q: Quat, turn: Vec3, k: number): Quat {
  factor[0] = k;
  return turnByFactor(out, q, turn);
}

function turnByFactor(out: Quat, q: Quat, { x, y, z }: Vec3): Quat {
  const size = Math.sqrt(x * x + y * y + z * z);
  const half = (size * factor[0]) / 2;
  const sine = half === 0 ? 0 : Math.sin(half) / size;
  step.x = x * sine;
  step.y = y * sine;
  step.z = z * sine;
  step.w = half === 0 ? 1 : Math.cos(half);
  return multiply(out, step, q);
}

/** The shortest world-axis rotation vector that takes `from` to `to`. */
export function turnBetween(out: Vec3, from: Quat, to: Quat): Vec3 {
  // Negating w inverts a rotation too.
  step.x = from.x;
  step.y = from.y;
  step.z = from.z;
  step.w = -from.w;
  const { x, y, z, w } = multiply(step, to, step);
  const sine = Math.sqrt(x * x + y * y + z * z);
  const k = sine > 1e-12 ? (2 * Math.atan(sine / w)) / sine : 0;
  out.x = x * k;
  out.y = y * k;
  out.z = z * k;
  return out;
}

export function rotate(out: Vec3, v: Vec3, q: Quat): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return set(
    out,
    v.x + q.w * x + q.y * z - q.z * y,
    v.y + q.w * y + q.z * x - q.x * z,
    v.z + q.w * z + q.x * y - q.y * x,
  );
}

/** How far `q` turns about the unit vector `axis`, from −π to π. */
export function angleAbout(q: Quat, axis: Vec3): number {
  const sine = dot(q, axis);
  return q.w < 0 ? 2 * Math.atan2(-sine, -q.w) : 2 * Math.atan2(sine, Math.abs(q.w));
}
