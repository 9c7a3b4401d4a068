import { clamp, type Placement, type Point } from '../math.js';
import type { Car } from './car.js';

/** A car collides as a capsule, 4.4 m by 2 m: all points within `RADIUS` of a line along its middle. */
const RADIUS = 1;
const HALF_LINE = 1.2;
export const CAR_LENGTH = 2 * (HALF_LINE + RADIUS);
/** The share of the closing speed with which two cars part. */
const RESTITUTION = 0.3;
/** The moment of inertia for a mass of 1, in m². It is above a real car's, so that a nudge does not end a race. */
const INERTIA = 3;
/** In metres a tick, for each car. A car that was put down on another eases out of it. */
const LONGEST_SEPARATION = 0.25;

interface Overlap {
  /** A unit vector, from the first car to the second. */
  normal: Point;
  /** In metres. */
  depth: number;
  point: Point;
}

function nearestOnLine({ x, z, heading }: Placement, to: Point): Point {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const along = clamp((to.x - x) * sin + (to.z - z) * cos, -HALF_LINE, HALF_LINE);
  return { x: x + along * sin, z: z + along * cos };
}

const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 });

/** Undefined unless the two cars touch. */
export function findOverlap(a: Placement, b: Placement): Overlap | undefined {
  if (Math.abs(a.x - b.x) > CAR_LENGTH || Math.abs(a.z - b.z) > CAR_LENGTH) return undefined;
  // Starting between the cars makes two that are side by side touch in the middle, where neither is spun.
  let [onA, onB]: Point[] = [a, b];
  for (let round = 0; round < 4; round++) {
    const between = midpoint(onA, onB);
    onA = nearestOnLine(a, nearestOnLine(b, between));
    onB = nearestOnLine(b, nearestOnLine(a, between));
  }
  const gap = Math.hypot(onB.x - onA.x, onB.z - onA.z);
  if (gap >= 2 * RADIUS) return undefined;
  const sideways = { x: Math.cos(a.heading), z: -Math.sin(a.heading) };
  const normal = gap > 1e-6 ? { x: (onB.x - onA.x) / gap, z: (onB.z - onA.z) / gap } : sideways;
  return { normal, depth: 2 * RADIUS - gap, point: midpoint(onA, onB) };
}

/** How fast a spin of 1 moves the point of contact along the normal. */
const leverOf = (car: Point, { normal, point }: Overlap): number =>
  (point.z - car.z) * normal.x - (point.x - car.x) * normal.z;

const speedAlongNormal = (car: Car, overlap: Overlap): number =>
  car.vx * overlap.normal.x + car.vz * overlap.normal.z + car.spin * leverOf(car, overlap);

function push(car: Car, overlap: Overlap, impulse: number, distance: number): void {
  const { x, z } = overlap.normal;
  car.spin += (impulse * leverOf(car, overlap)) / INERTIA;
  car.vx += impulse * x;
  car.vz += impulse * z;
  car.x += distance * x;
  car.z += distance * z;
}

/** Bumps two cars of equal mass apart, in place. Returns false if they do not touch. */
export function collide(a: Car, b: Car): boolean {
  const overlap = findOverlap(a, b);
  if (!overlap) return false;
  const closing = Math.max(0, speedAlongNormal(a, overlap) - speedAlongNormal(b, overlap));
  const inverseMass = 2 + (leverOf(a, overlap) ** 2 + leverOf(b, overlap) ** 2) / INERTIA;
  const impulse = ((1 + RESTITUTION) * closing) / inverseMass;
  const distance = Math.min(overlap.depth / 2, LONGEST_SEPARATION);
  push(a, overlap, -impulse, -distance);
  push(b, overlap, impulse, distance);
  return true;
}

/** Bumps every pair that touches. The cars must all be at the same tick. */
export function collideAll(cars: readonly Car[]): void {
  for (let i = 1; i < cars.length; i++) for (let j = 0; j < i; j++) collide(cars[j], cars[i]);
}
