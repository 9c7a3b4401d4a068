import { addScaled, copy, dot, length, normalize, scale, set, type Vec3, vec3 } from '../math/vector.js';
import type { Sweep } from './collide.js';

/**
 * An engine's ray cast, along a unit direction. Returns the distance to the nearest surface within `far`, and writes
 * that face's normal, of any length and from either side; or returns Infinity.
 */
export type RayCast = (origin: Vec3, direction: Vec3, far: number, normal: Vec3) => number;

/** Any plane that touches an ellipsoid crosses one of its axes within √3 radii of the centre. */
const PROBE_RADII = 1.75;
/** A move that is this nearly parallel to a face slides along it. Engines' matrices may be single precision. */
const PARALLEL = 1e-6;
/** How far past the body's surface to look for a face that should be touching it, as a share of its radius. */
const SLACK = 0.01;

/**
 * Sweeps an ellipsoid with rays, as engines with no physics have no shape cast. Seven rays from its centre find the
 * faces ahead and around, and the contact with each is solved on its plane. So faces are exact, and edges are not.
 */
export function raySweep(cast: RayCast): Sweep {
  const [direction, face, unused, probe, reach, touching] = [vec3(), vec3(), vec3(), vec3(), vec3(), vec3()];

  /** Looks along `probe`. Returns the share of the move at which the body meets what is there, whose normal is `face`. */
  function meet(centre: Vec3, move: Vec3, radii: Vec3, radiusAhead?: number): number {
    const far = normalize(direction, probe);
    const distance = far > 0 ? cast(centre, direction, far, face) : Infinity;
    if (distance > far || !(normalize(face, face) > 0)) return Infinity;
    if (dot(face, direction) > 0) scale(face, face, -1);
    const approach = -dot(move, face);
    if (approach <= PARALLEL * length(move)) return Infinity;

    const height = -distance * dot(direction, face);
    const support = length(set(reach, radii.x * face.x, radii.y * face.y, radii.z * face.z));
    const share = Math.max(0, (height - support) / approach);
    if (share > 1) return Infinity;

    // The face may end before the point where the body touches its plane.
    set(reach, -radii.x * reach.x, -radii.y * reach.y, -radii.z * reach.z);
    const radius = normalize(reach, reach) / support;
    const limit = radius * (1 + SLACK);
    if (cast(addScaled(touching, centre, move, share), reach, limit, unused) <= limit) return share;
    // Even so, the centre must never pass through it.
    return radiusAhead === undefined ? Infinity : Math.max(0, distance - radiusAhead) / length(move);
  }

  return (centre: Vec3, move: Vec3, radii: Vec3, normal: Vec3): number => {
    const radiiMoved = length(set(probe, move.x / radii.x, move.y / radii.y, move.z / radii.z));
    scale(probe, move, 1 + 1 / radiiMoved);
    let first = meet(centre, move, radii, length(move) / radiiMoved);
    copy(normal, face);
    for (let axis = 0; axis < 3; axis++) {
      for (let side = -PROBE_RADII; side <= PROBE_RADII && first > 0; side += 2 * PROBE_RADII) {
        set(probe, axis === 0 ? radii.x : 0, axis === 1 ? radii.y : 0, axis === 2 ? radii.z : 0);
        addScaled(probe, move, probe, side);
        const share = meet(centre, move, radii);
        if (share >= first) continue;
        first = share;
        copy(normal, face);
      }
    }
    return first;
  };
}
