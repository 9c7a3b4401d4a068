import { isObject, readRotation, readVector } from '../check.js';
import { type Placement, placement } from '../math/placement.js';
import type { Vec3 } from '../math/vector.js';

/** A copy of the position and the rotation that the game gave, or undefined if they are malformed. */
export function readPlacement(value: unknown, up: Vec3): Placement | undefined {
  const out = placement();
  if (!isObject(value) || !readVector(out.position, value.position)) return undefined;
  return value.rotation === undefined || readRotation(out.rotation, value.rotation, up) ? out : undefined;
}
