// Turns a rotation as one direction turns into another, with no trigonometry: a turn by an angle with the sine s and
// the cosine c is the quaternion (axis · s, 1 + c), at some scale. The caller brings it to unit length.
import { multiply, type Quat, quat } from '../../math/quaternion.js';
import { type Vec3, vec3 } from '../../math/vector.js';

const turn = quat();
const levelStart = vec3();
const levelEnd = vec3();

/** The shortest arc, which carries a body over the top of a loop. A half turn is made about `up`. */
export function arc(out: Quat, a: Vec3, { x, y, z }: Vec3, up: Vec3): void {
  const k = 1 / Math.sqrt((a.x * a.x + a.y * a.y + a.z * a.z) * (x * x + y * y + z * z));
  turn.w = 1 + (a.x * x + a.y * y + a.z * z) * k;
  const isHalf = turn.w < 1e-15;
  turn.x = isHalf ? up.x : (a.y * z - a.z * y) * k;
  turn.y = isHalf ? up.y : (a.z * x - a.x * z) * k;
  turn.z = isHalf ? up.z : (a.x * y - a.y * x) * k;
  if (k < Infinity) multiply(out, turn, out);
}

/** Writes the level part of a direction, and returns whether it has one. */
function level(out: Vec3, { x, y, z }: Vec3, up: Vec3): boolean {
  const rise = x * up.x + y * up.y + z * up.z;
  out.x = x - up.x * rise;
  out.y = y - up.y * rise;
  out.z = z - up.z * rise;
  return (x * x + y * y + z * z) * (1 - 1e-12) > rise * rise;
}

/** Levels out, yaws about `up`, and pitches. The shortest arc would roll the body over half way round a sloping hairpin. */
export function steer(out: Quat, start: Vec3, end: Vec3, up: Vec3, staysLevel: boolean): void {
  if (!level(levelStart, start, up)) return;
  // Straight up, there is no yaw.
  const facing = level(levelEnd, end, up) ? levelEnd : levelStart;
  if (!staysLevel) arc(out, start, levelStart, up);
  arc(out, levelStart, facing, up);
  if (!staysLevel) arc(out, facing, end, up);
}
