import type { Vec3 } from '../math/vector.js';
import type { Pose } from '../remotes/types.js';

const unit = /*@__PURE__*/ new Float64Array(9);

/** Turns world poses into those of a parent's children. What depends only on the parent is worked out once. */
export class LocalSpace {
  /** The last pose given to `localize`: x, y and z, then the quaternion's x, y, z and w. */
  readonly pose = new Float64Array(7);
  /** The rows of the inverse of the parent's 3×3 part, then the parent's position. */
  private readonly inverse = new Float64Array(12);
  /** The quaternions that go before and after a world rotation. */
  private readonly turns = new Float64Array(8);
  private signOfX = 1;

  constructor(private readonly side: Readonly<Vec3>) {}

  /**
   * @param m The parent's world matrix, with the translation at 12 to 14.
   * @param signOfX −1 if the poses and the scene differ in handedness.
   * @returns False if the parent is scaled to nothing.
   */
  enter(m: ArrayLike<number>, signOfX: number): boolean {
    const { inverse, turns, side } = this;
    for (let i = 0; i < 9; i++) {
      const u = 4 * ((((i / 3) | 0) + 1) % 3);
      const v = (u + 4) % 12;
      inverse[i] = m[u + ((i + 1) % 3)] * m[v + ((i + 2) % 3)] - m[u + ((i + 2) % 3)] * m[v + ((i + 1) % 3)];
    }
    const determinant = inverse[0] * m[0] + inverse[1] * m[1] + inverse[2] * m[2];
    if (!determinant) return false;
    for (let i = 0; i < 9; i++) inverse[i] /= determinant;
    for (let i = 0; i < 3; i++) inverse[9 + i] = m[12 + i];
    const isMirrored = determinant < 0;
    this.findTurn(isMirrored ? -1 : 1);
    // A mirrored space must reverse one axis. A half turn about `side` and a scale of −1 reverse that one alone.
    turns[4] = isMirrored ? signOfX * side.x : 0;
    turns[5] = isMirrored ? side.y : 0;
    turns[6] = isMirrored ? side.z : 0;
    turns[7] = isMirrored ? 0 : 1;
    this.signOfX = signOfX;
    return true;
  }

  /** The rotation in the inverse, by way of its largest component. Under shear it is a near one. */
  private findTurn(sign: number): void {
    const { inverse: n, turns } = this;
    for (let row = 0; row < 9; row += 3) {
      const scale = sign / Math.sqrt(n[row] * n[row] + n[row + 1] * n[row + 1] + n[row + 2] * n[row + 2]);
      for (let i = row; i < row + 3; i++) unit[i] = n[i] * scale;
    }
    const trace = unit[0] + unit[4] + unit[8];
    let i = unit[4] > unit[0] ? 1 : 0;
    if (unit[8] > unit[4 * i]) i = 2;
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    const isSmall = trace > unit[4 * i];
    const spin = unit[3 * k + j] - unit[3 * j + k];
    turns[i] = isSmall ? spin : 1 + 2 * unit[4 * i] - trace;
    turns[j] = unit[3 * i + (isSmall ? k : j)] + (isSmall ? -unit[3 * k + i] : unit[3 * j + i]);
    turns[k] = unit[3 * (isSmall ? j : k) + i] + (isSmall ? -unit[3 * i + j] : unit[3 * i + k]);
    turns[3] = isSmall ? 1 + trace : spin;
    const size = Math.sqrt(turns[0] ** 2 + turns[1] ** 2 + turns[2] ** 2 + turns[3] ** 2);
    for (let part = 0; part < 4; part++) turns[part] /= size;
  }

  localize({ position, rotation }: Pose): void {
    const { pose, inverse: n, turns: t, signOfX } = this;
    const dx = signOfX * position.x - n[9];
    const dy = position.y - n[10];
    const dz = position.z - n[11];
    pose[0] = n[0] * dx + n[1] * dy + n[2] * dz;
    pose[1] = n[3] * dx + n[4] * dy + n[5] * dz;
    pose[2] = n[6] * dx + n[7] * dy + n[8] * dz;
    const { x: qx, w: qw } = rotation;
    const qy = signOfX * rotation.y;
    const qz = signOfX * rotation.z;
    const x = t[3] * qx + t[0] * qw + t[1] * qz - t[2] * qy;
    const y = t[3] * qy + t[1] * qw + t[2] * qx - t[0] * qz;
    const z = t[3] * qz + t[2] * qw + t[0] * qy - t[1] * qx;
    const w = t[3] * qw - t[0] * qx - t[1] * qy - t[2] * qz;
    pose[3] = w * t[4] + x * t[7] + y * t[6] - z * t[5];
    pose[4] = w * t[5] + y * t[7] + z * t[4] - x * t[6];
    pose[5] = w * t[6] + z * t[7] + x * t[5] - y * t[4];
    pose[6] = w * t[7] - x * t[4] - y * t[5] - z * t[6];
  }
}
