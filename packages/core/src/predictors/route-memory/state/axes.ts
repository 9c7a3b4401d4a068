import { cross, dot, normalize, reject, type Vec3, vec3 } from '../../../math/vector.js';

/** Unit vectors that travel with an entity. A vector "in its axes" has x along, y across and z above. */
export interface Axes {
  along: Vec3;
  across: Vec3;
  above: Vec3;
}

export const createAxes = (): Axes => ({ along: vec3(1, 0, 0), across: vec3(0, 0, -1), above: vec3(0, 1, 0) });

/** No game's motion lies exactly along this. */
const SKEW = vec3(0.81, 0.13, 0.57);

const level = vec3();

/** Points the axes along the level part of `velocity`. With none, they keep the heading that they had. */
export function aim(axes: Axes, velocity: Vec3): void {
  const { along, across, above } = axes;
  const speed = normalize(level, reject(level, velocity, above));
  if (speed > 1e-9 * Math.abs(dot(velocity, above))) reject(along, level, above);
  else if (normalize(along, reject(along, along, above)) < 1e-3) normalize(along, reject(along, SKEW, above));
  cross(across, above, along);
}

export function intoAxes(out: Vec3, { along, across, above }: Axes, { x, y, z }: Vec3): Vec3 {
  out.x = along.x * x + along.y * y + along.z * z;
  out.y = across.x * x + across.y * y + across.z * z;
  out.z = above.x * x + above.y * y + above.z * z;
  return out;
}

export function fromAxes(out: Vec3, { along, across, above }: Axes, { x, y, z }: Vec3): Vec3 {
  out.x = along.x * x + across.x * y + above.x * z;
  out.y = along.y * x + across.y * y + above.y * z;
  out.z = along.z * x + across.z * y + above.z * z;
  return out;
}

/** Acceleration as a driver feels it, from two velocities in the same axes: speeding up, cornering and climbing. */
export function steering(out: Vec3, before: Vec3, after: Vec3, seconds: number): Vec3 {
  const speedBefore = Math.sqrt(before.x * before.x + before.y * before.y);
  const speedAfter = Math.sqrt(after.x * after.x + after.y * after.y);
  const cornering = (2 * (before.x * after.y - before.y * after.x)) / (speedBefore + speedAfter) || 0;
  out.z = (after.z - before.z) / seconds;
  out.x = (speedAfter - speedBefore) / seconds;
  out.y = cornering / seconds;
  return out;
}
