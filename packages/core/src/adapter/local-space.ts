// Written out in plain numbers, because the engines' own matrix methods make garbage.
import { loadQuat, makeUnit, multiply, quat, setQuat } from '../math/quaternion.js';
import { doubles } from '../math/shape.js';
import { cross, dot, load, normalize, scale, store, type Vec3, vec3 } from '../math/vector.js';
import type { Pose } from '../types/remotes.js';

/** What `localize` last gave: x, y and z, then the quaternion's x, y, z and w. */
export const local = /*@__PURE__*/ doubles(7);

/** The world matrix of the space last entered. */
const world = /*@__PURE__*/ doubles(16);
/** The inverse of its 3×3 part, by rows, and the same with rows of unit length. */
const inverse = /*@__PURE__*/ doubles(9);
const unit = /*@__PURE__*/ doubles(9);
const row = /*@__PURE__*/ vec3();
const u = /*@__PURE__*/ vec3();
const v = /*@__PURE__*/ vec3();
/** The rotation in that inverse, as it is being worked out, and in the end. */
const parts = /*@__PURE__*/ doubles(4);
const turn = /*@__PURE__*/ quat();
const turned = /*@__PURE__*/ quat();
/** Of its determinant. */
let sign = 0;

/** Goes by way of the quaternion's largest part, which is never near 0. Under shear it finds a near rotation. */
function findTurn(): void {
  const trace = unit[0] + unit[4] + unit[8];
  let largest = 3;
  for (let i = 0; i < 3; i++) if (unit[4 * i] > (largest < 3 ? unit[4 * largest] : trace)) largest = i;
  parts[3] = 1 + trace;
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    const spin = unit[3 * k + j] - unit[3 * j + k];
    parts[i] = largest < 3 ? unit[3 * i + largest] + unit[3 * largest + i] : spin;
    if (largest !== i) continue;
    parts[i] += 1 - trace;
    parts[3] = spin;
  }
  makeUnit(loadQuat(turn, parts, 0));
}

function invert(): void {
  for (let i = 0; i < 3; i++) {
    cross(row, load(u, world, (4 * i + 4) % 12), load(v, world, (4 * i + 8) % 12));
    const determinant = dot(row, load(u, world, 4 * i));
    sign = Math.sign(determinant);
    store(inverse, 3 * i, scale(u, row, 1 / determinant));
    normalize(u, row);
    store(unit, 3 * i, u);
  }
  findTurn();
}

/**
 * Has `localize` work in the space of this world matrix, whose translation is at 12 to 14. Entering the same space
 * again costs little. Returns false if it is scaled to nothing.
 */
export function enterSpace(matrix: ArrayLike<number>): boolean {
  let isNew = false;
  for (let i = 0; i < 15; i++) {
    isNew ||= world[i] !== matrix[i];
    world[i] = matrix[i];
  }
  if (isNew) invert();
  return !!sign;
}

/** Sets `local` to a world pose as seen from the space. `signOfX` is −1 if the two differ in handedness. */
export function localize({ position, rotation }: Pose, side: Readonly<Vec3>, signOfX: number): void {
  const dx = signOfX * position.x - world[12];
  const dy = position.y - world[13];
  const dz = position.z - world[14];
  for (let i = 0; i < 3; i++) local[i] = inverse[3 * i] * dx + inverse[3 * i + 1] * dy + inverse[3 * i + 2] * dz;
  // A mirrored space must reverse one axis. A half turn about `side` and a scale of −1 reverse that one alone.
  const { x, y, z, w } = sign > 0 ? rotation : multiply(turned, rotation, setQuat(turned, side.x, side.y, side.z, 0));
  turned.x = x;
  turned.y = signOfX * y;
  turned.z = signOfX * z;
  turned.w = w;
  multiply(turned, turn, turned);
  local[3] = turned.x;
  local[4] = turned.y;
  local[5] = turned.z;
  local[6] = turned.w;
}

/**
 * Corrects `local` for an object that turns about a pivot. Its engine adds the pivot to the position in the parent's
 * axes, so a turned or scaled parent would move it from where the same pose puts it with no parent.
 */
export function keepPivot({ x, y, z }: Readonly<Vec3>): void {
  for (let i = 0; i < 3; i++) local[i] += inverse[3 * i] * x + inverse[3 * i + 1] * y + inverse[3 * i + 2] * z;
  local[0] -= x;
  local[1] -= y;
  local[2] -= z;
}

/**
 * Writes `local` into the matrix that starts at `m[at]`, and keeps its scale. That is remembered from `scales[slot]` on:
 * the matrix is single precision, so taking its scale afresh each frame would let the rounding add up.
 */
export function placeInstance(m: Float32Array, at: number, scales: Float64Array, slot: number, turns: boolean): void {
  const w = local[6];
  for (let i = 0; i < 3; i++) {
    const column = at + 4 * i;
    const squared = m[column] ** 2 + m[column + 1] ** 2 + m[column + 2] ** 2;
    if (!(Math.abs(squared - scales[slot + i] ** 2) <= 2e-6 * squared)) scales[slot + i] = Math.sqrt(squared);
    m[at + 12 + i] = local[i];
    if (!turns) continue;
    const j = i < 2 ? i + 1 : 0;
    const k = 3 - i - j;
    const twice = 2 * scales[slot + i];
    m[column + i] = twice * (0.5 - local[3 + j] ** 2 - local[3 + k] ** 2);
    m[column + j] = twice * (local[3 + i] * local[3 + j] + w * local[3 + k]);
    m[column + k] = twice * (local[3 + i] * local[3 + k] - w * local[3 + j]);
  }
}
