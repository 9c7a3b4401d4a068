import { uptake } from '../../../math/scalar.js';
import { distance, length, lerp, type Vec3, vec3 } from '../../../math/vector.js';
import type { Kinematics } from './kinematics.js';

/** All in seconds. */
const STATS_LIFE = 20;
const RECENT_LIFE = 1.5;
const TOP_SPEED_LIFE = 30;
const POSITION_LIFE = 5;

/** Running means of how an entity moves. They are the scales of its features, so no unit needs to be set. */
export class MotionStats {
  /** The seconds of motion that the means cover. */
  duration = 0;
  speed = 0;
  topSpeed = 0;
  /** The size of its acceleration: usually, and lately. */
  agility = 0;
  recentAgility = 0;
  /** From 0 to 1: how much its acceleration changes between snapshots, and how often it coasts. */
  jerkiness = 0;
  coasting = 0;
  /** The seconds since its acceleration last changed sharply. */
  steadyFor = 0;
  /** From −1 to 1 on each of its axes: how much of one acceleration recurs in the next. Noise is below 0. */
  readonly persistence = vec3();
  /** Where it has lately been. */
  readonly meanPosition = vec3();
}

/** 1 for two equal numbers, and −1 for opposites. It fades to 0 for numbers much smaller than `least`. */
export const agreement = (a: number, b: number, least: number): number =>
  (2 * a * b) / (a * a + b * b + least * least) || 0;

/** Moves each axis of `mean` by `share` of the way to the agreement of two vectors. */
export function trackAgreement(mean: Vec3, a: Vec3, b: Vec3, least: number, share: number): void {
  mean.x += (agreement(a.x, b.x, least) - mean.x) * share;
  mean.y += (agreement(a.y, b.y, least) - mean.y) * share;
  mean.z += (agreement(a.z, b.z, least) - mean.z) * share;
}

export function updateStats(stats: MotionStats, latest: Kinematics): void {
  const { elapsed, speed, accelerations } = latest;
  lerp(stats.meanPosition, stats.meanPosition, latest.position, elapsed > 0 ? uptake(elapsed, POSITION_LIFE) : 1);
  if (stats.duration === 0) stats.speed = stats.topSpeed = speed;
  const acceleration = length(accelerations[0]);
  // A long rest must not shrink the scales to nothing.
  if (elapsed === 0 || speed + acceleration === 0) return;
  const share = uptake(elapsed, stats.duration);
  stats.duration = Math.min(stats.duration + elapsed, STATS_LIFE);
  stats.speed += (speed - stats.speed) * share;
  stats.topSpeed = Math.max(speed, stats.topSpeed * (1 - uptake(elapsed, TOP_SPEED_LIFE)));
  stats.agility += (acceleration - stats.agility) * share;
  stats.recentAgility += (acceleration - stats.recentAgility) * uptake(elapsed, RECENT_LIFE);
  const { agility } = stats;
  const jerk = distance(accelerations[0], accelerations[1]);
  stats.jerkiness += ((jerk / (jerk + agility) || 0) - stats.jerkiness) * share;
  stats.coasting += ((acceleration < 0.1 * agility ? 1 : 0) - stats.coasting) * share;
  stats.steadyFor = jerk > agility ? 0 : stats.steadyFor + elapsed;
  trackAgreement(stats.persistence, latest.steering, latest.lastSteering, 0.2 * agility, share);
}
