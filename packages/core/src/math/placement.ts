import { invert, multiply, type Quat, quat, rotate, turnBetween, turnBy } from './quaternion.js';
import { addScaled, lerp, subtract, type Vec3, vec3 } from './vector.js';

/** A position and a rotation. As a frame, it is the origin and the axes of others. */
export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export const placement = (): Placement => ({ position: vec3(), rotation: quat() });

const turn = vec3();
const inverse = quat();

/** `from` at a share of 0, `to` at 1, and onwards at the same pace beyond. */
export function mix<Out extends Placement>(out: Out, from: Placement, to: Placement, share: number): Out {
  lerp(out.position, from.position, to.position, share);
  turnBy(out.rotation, from.rotation, turnBetween(turn, from.rotation, to.rotation), share);
  return out;
}

/** Takes a placement, in place, out of `frame` and into the space that `frame` is given in. */
export function leaveFrame({ position, rotation }: Placement, frame: Placement): void {
  addScaled(position, rotate(position, position, frame.rotation), frame.position, 1);
  multiply(rotation, frame.rotation, rotation);
}

/** The reverse of `leaveFrame`. */
export function enterFrame({ position, rotation }: Placement, frame: Placement): void {
  invert(inverse, frame.rotation);
  rotate(position, subtract(position, position, frame.position), inverse);
  multiply(rotation, inverse, rotation);
}
