// Each rule gives the ms for which one entity cannot matter to another. It is 0 or less if it may matter now.
import type { Reached } from '../areas/map.js';
import { distanceBetween, wrapAngle } from '../geometry.js';
import type { TrackedEntity } from './entity.js';
import type { Settings } from './options.js';

const meanAge = (a: TrackedEntity, b: TrackedEntity): number => (a.age + b.age) / 2;

/** Dual Ring's bound: both run straight at each other at top speed, and have done since they were last heard. */
export function timeToRing(viewer: TrackedEntity, other: TrackedEntity, topSpeed: number): number {
  return (1000 * (distanceBetween(viewer, other) - viewer.range)) / (2 * topSpeed) - meanAge(viewer, other);
}

/** Single Ring's estimate: both keep their velocities. Infinity if they are out of range and not closing. */
export function timeToClose(viewer: TrackedEntity, other: TrackedEntity, topSpeed: number): number {
  const distance = distanceBetween(viewer, other);
  if (distance <= viewer.range) return 0;
  const speedTowards = ({ x, y, vx, vy }: TrackedEntity, to: TrackedEntity): number =>
    Number.isNaN(vx + vy) ? topSpeed : (vx * (to.x - x) + vy * (to.y - y)) / distance;
  const closing = speedTowards(viewer, other) + speedTowards(other, viewer);
  if (closing <= 0) return Number.POSITIVE_INFINITY;
  return (1000 * (distance - viewer.range)) / closing - meanAge(viewer, other);
}

/** Until either could turn to see the other: a shot in the back matters too. Their motion also shifts the bearing. */
export function timeToFace(a: TrackedEntity, b: TrackedEntity, { fieldOfView, turnRate, topSpeed }: Settings): number {
  const rate = turnRate + (2 * topSpeed) / distanceBetween(a, b);
  const timeToTurn = ({ x, y, facing, age }: TrackedEntity, to: TrackedEntity): number => {
    if (Number.isNaN(facing)) return 0;
    const bearing = Math.acos(Math.cos(Math.atan2(to.y - y, to.x - x) - facing));
    return (1000 * (bearing - fieldOfView / 2)) / rate - age;
  };
  return Math.min(timeToTurn(a, b), timeToTurn(b, a));
}

/** Whether one is turning towards the other, and could have it in view within `time` ms. */
export function isTurningTo(
  a: TrackedEntity,
  b: TrackedEntity,
  time: number,
  { fieldOfView, turnRate }: Settings,
): boolean {
  if (a.spin === 0) return false;
  const bearing = wrapAngle(Math.atan2(b.y - a.y, b.x - a.x) - a.facing);
  return bearing * a.spin > 0 && Math.abs(bearing) - fieldOfView / 2 <= (turnRate * (time + a.age)) / 1000;
}

/** An entity, with the areas that it might reach. */
export interface Reachable {
  age: number;
  reach: readonly Reached[];
}

/** Until the two could stand in areas that see each other. One that is off the map is hidden from nobody. */
export function timeToSight(a: Reachable, b: Reachable, visible: readonly Uint8Array[], topSpeed: number): number {
  if (a.reach.length === 0 || b.reach.length === 0) return 0;
  const pace = 1000 / topSpeed;
  let least = Number.POSITIVE_INFINITY;
  for (const from of a.reach) {
    const arrival = from.distance * pace - a.age;
    if (arrival >= least) break;
    const seen = visible[from.area];
    const first = b.reach.find(({ area }) => seen[area] === 1);
    if (first) least = Math.min(least, Math.max(arrival, first.distance * pace - b.age));
  }
  return least;
}
