import { isObject, readRotation, readVector } from '../check.js';
import { type Quat, quat, turnBetween, turnBy } from '../math/quaternion.js';
import { lerp, type Vec3, vec3 } from '../math/vector.js';

export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export const placement = (): Placement => ({ position: vec3(), rotation: quat() });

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
