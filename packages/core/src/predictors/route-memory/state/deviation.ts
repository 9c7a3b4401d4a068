import { uptake } from '../../../math/scalar.js';
import { copy, length, lerp, set, type Vec3, vec3 } from '../../../math/vector.js';
import type { Kinematics } from './kinematics.js';
import { type MotionStats, trackAgreement } from './stats.js';

/** In seconds. */
const DEVIATION_LIFE = 12;
const TREND_LIFE = 1;
/** A gap in velocity of this many times the usual one is an outlier. */
const OUTLIER = 15;

const sizes = vec3();

/** An entity's motion less its route's, in the entity's axes. */
export interface RouteGaps {
  readonly offset: Vec3;
  readonly chordGap: Vec3;
  readonly steeringGap: Vec3;
}

/** Running means of how well an entity has kept to its routes. */
export class RouteDeviation {
  /** The seconds that the means cover. It falls back while the entity has no route. */
  duration = 0;
  /** The size of the gap in steering, as a share of that gap and the steering itself. Under 0.5, routes predict it. */
  steeringError = 0;
  /** The usual sizes of its gaps: in speed, in speed across the route, and in position across it. */
  readonly scatter = vec3();
  /** Whether its gap in velocity is far beyond any that it has shown, as when a steady driver spins. */
  isOutlier = false;
  /** The gap in velocity, lately. */
  readonly trend = vec3();
  /** From −1 to 1 on each axis: how well that trend predicts the next gap. */
  readonly persistence = vec3();
}

export function updateDeviation(
  deviation: RouteDeviation,
  route: RouteGaps | undefined,
  latest: Kinematics,
  stats: MotionStats,
): void {
  const { elapsed } = latest;
  const { trend } = deviation;
  const usual = OUTLIER * (deviation.scatter.x + deviation.scatter.y) + 0.05 * stats.speed;
  deviation.isOutlier = route !== undefined && deviation.duration > TREND_LIFE && length(route.chordGap) > usual;
  if (!route) {
    deviation.duration *= 1 - uptake(elapsed, TREND_LIFE);
    return;
  }
  if (deviation.duration < elapsed || elapsed === 0) copy(trend, route.chordGap);
  const share = uptake(elapsed, deviation.duration) || 0;
  deviation.duration = Math.min(deviation.duration + elapsed, DEVIATION_LIFE);
  set(sizes, Math.abs(route.chordGap.x), Math.abs(route.chordGap.y), Math.abs(route.offset.y));
  lerp(deviation.scatter, deviation.scatter, sizes, share);
  const miss = length(route.steeringGap);
  deviation.steeringError +=
    ((miss / (miss + length(latest.steering) + 0.1 * stats.agility) || 0) - deviation.steeringError) * share;
  trackAgreement(deviation.persistence, route.chordGap, trend, 0.02 * stats.agility, share);
  lerp(trend, trend, route.chordGap, uptake(elapsed, TREND_LIFE));
}
