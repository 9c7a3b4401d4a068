/** A place on the ground, in metres. Seen from above, +x is to the right and +z is down the screen. */
export interface Point {
  x: number;
  z: number;
}

/** A place and a heading: radians about +y, where 0 faces +z and π/2 faces +x. Turning left increases it. */
export interface Placement extends Point {
  heading: number;
}

export const clamp = (x: number, low: number, high: number): number => Math.max(low, Math.min(x, high));
export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
export const modulo = (x: number, size: number): number => x - size * Math.floor(x / size);
/** The equivalent of `x`, modulo `size`, that is nearest to 0. */
export const centred = (x: number, size: number): number => x - size * Math.round(x / size);
export const wrapAngle = (angle: number): number => centred(angle, 2 * Math.PI);
export const gapBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);
export const bearing = (from: Point, to: Point): number => Math.atan2(to.x - from.x, to.z - from.z);

/** Moves a placement to its own left, or to its right if `left` is negative. */
export function beside({ x, z, heading }: Placement, left: number): Placement {
  return { x: x + left * Math.cos(heading), z: z - left * Math.sin(heading), heading };
}

/** 1 / radius of the bend through three points, positive to the left. */
export function curvatureThrough(a: Point, b: Point, c: Point): number {
  return (2 * Math.sin(bearing(b, c) - bearing(a, b))) / gapBetween(a, c);
}
