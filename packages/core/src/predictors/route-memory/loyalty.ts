import { uptake } from '../../math/scalar.js';
import { copy, length, lerp, set, vec3 } from '../../math/vector.js';
import { type Habits, trackAgreement } from './habits.js';
import type { Kinematics } from './kinematics.js';
import type { Route } from './route.js';

/** In seconds. */
const LOYALTY_LIFE = 12;
const TREND_LIFE = 1;
/** A multiple of the usual gap in velocity. */
const BREAKAWAY = 15;

const sizes = vec3();

/** Running means of how well an entity has kept to its routes. */
export class Loyalty {
  /** The seconds that the means cover. It falls back while the entity has no route. */
  experience = 0;
  /** The size of the gap in steering, as a share of that gap and the steering itself. Under 0.5, routes foretell it. */
  surprise = 0;
  /** The usual sizes of its gaps: in speed, in speed across the route, and in position across it. */
  readonly scatter = vec3();
  /** Whether its gap in velocity is far beyond any that it has shown, as when a flawless driver spins. */
  hasBrokenAway = false;
  /** The gap in velocity, lately. */
  readonly trend = vec3();
  /** From −1 to 1 on each axis: how well that trend foretells the next gap. */
  readonly persistence = vec3();
}

export function learnLoyalty(loyalty: Loyalty, route: Route | undefined, now: Kinematics, habits: Habits): void {
  const { elapsed } = now;
  const { trend } = loyalty;
  const usual = BREAKAWAY * (loyalty.scatter.x + loyalty.scatter.y) + 0.05 * habits.speed;
  loyalty.hasBrokenAway = route !== undefined && loyalty.experience > TREND_LIFE && length(route.chordGap) > usual;
  if (!route) {
    loyalty.experience *= 1 - uptake(elapsed, TREND_LIFE);
    return;
  }
  if (loyalty.experience < elapsed || elapsed === 0) copy(trend, route.chordGap);
  const share = uptake(elapsed, loyalty.experience) || 0;
  loyalty.experience = Math.min(loyalty.experience + elapsed, LOYALTY_LIFE);
  set(sizes, Math.abs(route.chordGap.x), Math.abs(route.chordGap.y), Math.abs(route.offset.y));
  lerp(loyalty.scatter, loyalty.scatter, sizes, share);
  const miss = length(route.steeringGap);
  loyalty.surprise += ((miss / (miss + length(now.steering) + 0.1 * habits.agility) || 0) - loyalty.surprise) * share;
  trackAgreement(loyalty.persistence, route.chordGap, trend, 0.02 * habits.agility, share);
  lerp(trend, trend, route.chordGap, uptake(elapsed, TREND_LIFE));
}
