import type { Motion } from '../../math/motion.js';
import { clamp } from '../../math/scalar.js';
import { addScaled, dot, length, subtract, vec3 } from '../../math/vector.js';

/** A simulated body is let go only at this many times the radius, so that one at the edge does not flicker. */
const HYSTERESIS = 1.25;

/** How near two motions come within `seconds`, if both keep their velocity. */
function closestApproach(a: Motion, b: Motion, seconds: number): number {
  const gap = subtract(vec3(), b.position, a.position);
  const velocity = subtract(vec3(), b.velocity, a.velocity);
  const when = clamp(-dot(gap, velocity) / dot(velocity, velocity) || 0, 0, seconds);
  return length(addScaled(gap, gap, velocity, when));
}

/** The ids of the bodies that will be within `radius` of the player's in the next `seconds`. */
export function nearby(
  motions: ReadonlyMap<string, Motion>,
  player: string,
  simulated: ReadonlySet<string>,
  { radius, seconds }: { radius: number; seconds: number },
): Set<string> {
  const centre = motions.get(player);
  const isNear = ([id, motion]: [string, Motion]): boolean =>
    (centre ? closestApproach(centre, motion, seconds) : Infinity) <= radius * (simulated.has(id) ? HYSTERESIS : 1);
  return new Set([...motions].filter(isNear).map(([id]) => id));
}
