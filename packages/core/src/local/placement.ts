import { isNumber, isObject, readVector } from '../check.js';
import { fromAxisAngle, type Quat, quat, setQuat, turnBetween, turnBy } from '../math/quaternion.js';
import { lerp, type Vec3, vec3 } from '../math/vector.js';

export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export const placement = (): Placement => ({ position: vec3(), rotation: quat() });

function readRotation(out: Quat, value: unknown, up: Vec3): boolean {
  if (isNumber(value)) return Boolean(fromAxisAngle(out, up, value));
  if (!isObject(value)) return false;
  const [x, y, z, w] =
    value.length === 4 ? [value[0], value[1], value[2], value[3]] : [value.x, value.y, value.z, value.w];
  if (!(isNumber(x) && isNumber(y) && isNumber(z) && isNumber(w))) return false;
  const size = Math.hypot(x, y, z, w);
  setQuat(out, x / size, y / size, z / size, w / size);
  return size > 0;
}

/** A copy of what the game's `locate` returned, or undefined if that is malformed. */
export function readPlacement(value: unknown, up: Vec3): Placement | undefined {
  const out = placement();
  if (!isObject(value) || !readVector(out.position, value.position)) return undefined;
  return value.rotation === undefined || readRotation(out.rotation, value.rotation, up) ? out : undefined;
}

const turn = vec3();

/** `from` at a share of 0, `to` at 1, and onwards at the same pace beyond. */
export function mix<Out extends Placement>(out: Out, from: Placement, to: Placement, share: number): Out {
  lerp(out.position, from.position, to.position, share);
  turnBy(out.rotation, from.rotation, turnBetween(turn, from.rotation, to.rotation), share);
  return out;
}
