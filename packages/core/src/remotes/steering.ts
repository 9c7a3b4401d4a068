// Turns a rotation as one direction turns into another, in each frame, so with no trigonometry: a turn by an angle with
// the sine s and the cosine c is the quaternion (axis · s, 1 + c), at some scale. The caller brings it to unit length.
import { multiply, type Quat, quat } from '../math/quaternion.js';
import type { Vec3 } from '../math/vector.js';

const turn = quat();

/** The shortest arc, which carries a body over the top of a loop. */
export function arc(out: Quat, a: Vec3, { x, y, z }: Vec3): void {
  const k = 1 / Math.sqrt((a.x * a.x + a.y * a.y + a.z * a.z) * (x * x + y * y + z * z));
  turn.x = (a.y * z - a.z * y) * k;
  turn.y = (a.z * x - a.x * z) * k;
  turn.z = (a.x * y - a.y * x) * k;
  turn.w = 1 + (a.x * x + a.y * y + a.z * z) * k;
  if (turn.w > 1e-15 && k < Infinity) multiply(out, turn, out);
}

/** Pitches, then yaws about `up`. The shortest arc would roll the body over half way round a sloping hairpin. */
export function steer(out: Quat, start: Vec3, end: Vec3, up: Vec3, staysLevel: boolean): void {
  const { x: i, y: j, z: k } = up;
  const { x, y, z } = end;
  const size = x * x + y * y + z * z;
  // At right angles to both `up` and the start, and as long as the level part of the start.
  const sideX = start.y * k - start.z * j;
  const sideY = start.z * i - start.x * k;
  const sideZ = start.x * j - start.y * i;
  const levelSquare = sideX * sideX + sideY * sideY + sideZ * sideZ;
  if (levelSquare < 1e-12 || size < 1e-60) return;
  const rise = start.x * i + start.y * j + start.z * k;
  const endRise = x * i + y * j + z * k;
  const sine = -(x * sideX + y * sideY + z * sideZ);
  const cosine = x * start.x + y * start.y + z * start.z - rise * endRise;
  const levels = Math.sqrt(sine * sine + cosine * cosine);

  const pitch = staysLevel ? 0 : endRise - levels * (rise / levelSquare);
  const pitchW = staysLevel ? 1 : Math.sqrt(size * (levelSquare + rise * rise)) + levels + rise * endRise;
  // Past a quarter turn, a multiple of (s, 1 + c) that keeps its precision at a half. Straight up, there is no yaw.
  const isUpright = levels * levels < 1e-12 * size * levelSquare;
  const yaw = isUpright ? 0 : cosine >= 0 ? sine : sine < 0 ? cosine - levels : levels - cosine;
  const yawW = isUpright ? 1 : cosine >= 0 ? levels + cosine : Math.abs(sine);
  // Their product, which is short because their axes are at right angles.
  turn.x = i * yaw * pitchW + pitch * (sideX * yawW + (j * sideZ - k * sideY) * yaw);
  turn.y = j * yaw * pitchW + pitch * (sideY * yawW + (k * sideX - i * sideZ) * yaw);
  turn.z = k * yaw * pitchW + pitch * (sideZ * yawW + (i * sideY - j * sideX) * yaw);
  turn.w = yawW * pitchW;
  multiply(out, turn, out);
}
