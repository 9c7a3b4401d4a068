import { cross, normalize, type Vec3, vec3, zero } from '../../math/vector.js';

/** Unit vectors along a path, across it, and out of its plane. */
export type Frame = readonly [Vec3, Vec3, Vec3];

export const createFrame = (): Frame => [vec3(), vec3(), vec3()];

/** Writes some unit vector at right angles to the unit vector `along`. */
export function anyPerpendicular(out: Vec3, along: Vec3): void {
  zero(out)[Math.abs(along.x) < 0.5 ? 'x' : 'y'] = 1;
  normalize(out, cross(out, out, along));
}

/** Lines `frame` up with a velocity, and returns the speed. */
export function alignFrame(frame: Frame, velocity: Vec3, normal: Vec3): number {
  const speed = normalize(frame[0], velocity);
  if (normalize(frame[1], cross(frame[1], normal, frame[0])) < 1e-6) anyPerpendicular(frame[1], frame[0]);
  cross(frame[2], frame[0], frame[1]);
  return speed;
}
