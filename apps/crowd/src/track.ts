import type { Vec3 } from '@ghostline/core';

export const MOST_CARS = 10_000;
export const LANES = 20;
export const LANE_WIDTH = 2.8;

const LAP_MS = 65_000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The point `offset` metres outside the centre line, at an angle round a winding circuit of about 2.5 km. */
export function trackPoint(angle: number, offset: number, out: Vec3): Vec3 {
  const radius = 320 + 95 * Math.sin(3 * angle) + 13 * Math.sin(5 * angle);
  const slope = 285 * Math.cos(3 * angle) + 65 * Math.cos(5 * angle);
  const share = offset / Math.sqrt(radius * radius + slope * slope);
  const outward = radius * (1 + share);
  const along = -slope * share;
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  out.x = outward * cos - along * sin;
  out.y = 0;
  out.z = outward * sin + along * cos;
  return out;
}

/** How far round the circuit a car is. The cars of one lane share a pace, and are spread out however many there are. */
export function angleOf(car: number, time: number): number {
  const lane = car % LANES;
  const pace = 0.85 + 0.3 * ((lane * GOLDEN_RATIO) % 1);
  return 2 * Math.PI * (Math.floor(car / LANES) * GOLDEN_RATIO + lane * Math.SQRT2 + (pace * time) / LAP_MS);
}

/** Where a car truly is. */
export const placeOf = (car: number, time: number, out: Vec3): Vec3 =>
  trackPoint(angleOf(car, time), ((car % LANES) - (LANES - 1) / 2) * LANE_WIDTH, out);

export const origin = (): Vec3 => ({ x: 0, y: 0, z: 0 });
