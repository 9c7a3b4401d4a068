import { uptake } from '../../math/scalar.js';
import { distance, length, lerp, type Vec3, vec3 } from '../../math/vector.js';
import type { Kinematics } from './kinematics.js';

/** All in seconds. */
const HABIT_LIFE = 20;
const MOOD_LIFE = 1.5;
const TOP_SPEED_LIFE = 30;
const HOME_LIFE = 5;

/** Running means of how an entity moves. They are the scales of its features, so no unit needs to be set. */
export class Habits {
  /** The seconds of motion that the means cover. */
  experience = 0;
  speed = 0;
  topSpeed = 0;
  /** The size of its acceleration: usually, and lately. */
  agility = 0;
  recentAgility = 0;
  /** From 0 to 1: how much its acceleration changes between snapshots, and how often it coasts. */
  jerkiness = 0;
  calm = 0;
  /** The seconds since its acceleration last changed sharply. */
  steadyFor = 0;
  /** From −1 to 1 on each of its axes: how much of one acceleration recurs in the next. Noise is below 0. */
  readonly persistence = vec3();
  /** Where it has lately been. */
  readonly home = vec3();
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

export function learnHabits(habits: Habits, now: Kinematics): void {
  const { elapsed, speed, accelerations } = now;
  lerp(habits.home, habits.home, now.position, elapsed > 0 ? uptake(elapsed, HOME_LIFE) : 1);
  if (habits.experience === 0) habits.speed = habits.topSpeed = speed;
  const acceleration = length(accelerations[0]);
  // A long rest must not shrink the scales to nothing.
  if (elapsed === 0 || speed + acceleration === 0) return;
  const share = uptake(elapsed, habits.experience);
  habits.experience = Math.min(habits.experience + elapsed, HABIT_LIFE);
  habits.speed += (speed - habits.speed) * share;
  habits.topSpeed = Math.max(speed, habits.topSpeed * (1 - uptake(elapsed, TOP_SPEED_LIFE)));
  habits.agility += (acceleration - habits.agility) * share;
  habits.recentAgility += (acceleration - habits.recentAgility) * uptake(elapsed, MOOD_LIFE);
  const { agility } = habits;
  const jerk = distance(accelerations[0], accelerations[1]);
  habits.jerkiness += ((jerk / (jerk + agility) || 0) - habits.jerkiness) * share;
  habits.calm += ((acceleration < 0.1 * agility ? 1 : 0) - habits.calm) * share;
  habits.steadyFor = jerk > agility ? 0 : habits.steadyFor + elapsed;
  trackAgreement(habits.persistence, now.steering, now.lastSteering, 0.2 * agility, share);
}
