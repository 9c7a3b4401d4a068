// Finds which way is up from the motion itself. A 2D game's `up` option points out of the screen, whether it is seen
// from above or from the side, and its y may run either way.
import { uptake } from '../../../math/scalar.js';
import {
  addScaled,
  copy,
  cross,
  distance,
  dot,
  length,
  normalize,
  scale,
  type Vec3,
  vec3,
} from '../../../math/vector.js';
import type { Kinematics } from './kinematics.js';

/** All in seconds. */
const LAUNCH_LIFE = 1;
const GRAVITY_LIFE = 1.5;
const PLANE_LIFE = 20;
/** Two accelerations within this share of each other may be free fall, if a push this many times harder came first. */
const STEADY = 0.15;
const LAUNCH = 1.3;
/** A jump changes the velocity by at least this share between two snapshots. */
const KICK = 0.25;
/** In a clean jump, the acceleration repeats to within this share. */
const CLEAN_FALL = 0.08;

const turn = vec3();

export class Vertical {
  /** Where gravity would be: y, until the entity moves along an `up` that is not y. */
  readonly axis = vec3(0, 1, 0);
  /** Whether it has just done so. Until then it stood. */
  isNew = false;
  /** Along `axis`, signed; 0 until free fall has been seen. */
  gravity = 0;
  /** Whether the entity's `above` is along `axis`. Otherwise it keeps to some other plane, and has no floors. */
  isAbove = true;
  /** The hardest recent acceleration along `axis`. */
  launch = 0;
  /** Means of steady accelerations after a launch, signed and not, and the seconds that they cover. */
  fall = 0;
  fallSize = 0;
  fallTime = 0;
  /** The sum of the axes about which it has turned, and how fast it moves along that and along `up`. */
  readonly turning = vec3();
  offPlane = 0;
  offLevel = 0;
}

/** Sets `latest.axes.above`: against gravity if there is any, else out of the plane to which the entity keeps. */
export function findAbove(vertical: Vertical, latest: Kinematics, up: Vec3): void {
  const { axis, turning } = vertical;
  const { above } = latest.axes;
  const rise = Math.abs(dot(latest.velocity, up));
  vertical.isNew = rise > 1e-6 * latest.speed && dot(axis, up) < 0.999;
  if (vertical.isNew) copy(axis, up);
  if (latest.elapsed > 0) estimateGravity(vertical, latest);

  const share = uptake(latest.elapsed, PLANE_LIFE);
  cross(turn, latest.lastVelocity, latest.velocity);
  // Rounding must not pass for a turn.
  if (length(turn) > 1e-6 * latest.speed * latest.speed) {
    addScaled(turning, scale(turning, turning, 1 - share), turn, dot(turn, turning) < 0 ? -1 : 1);
  }
  const hasTurned = normalize(above, turning) > 0;
  vertical.offPlane += (Math.abs(dot(latest.velocity, above)) - vertical.offPlane) * share;
  vertical.offLevel += (rise - vertical.offLevel) * share;

  if (vertical.gravity !== 0) scale(above, axis, -Math.sign(vertical.gravity));
  else if (!hasTurned || vertical.offPlane >= 0.2 * vertical.offLevel) copy(above, up);
  vertical.isAbove = Math.abs(dot(above, axis)) > 0.999;
}

function estimateGravity(vertical: Vertical, { accelerations, elapsed, speed }: Kinematics): void {
  const latest = dot(accelerations[0], vertical.axis);
  const size = Math.abs(latest);
  const last = dot(accelerations[1], vertical.axis);
  const push = -vertical.launch * Math.sign(latest);
  // A car seen from above is reachOfAcceleration one way and then the other too, so a flat world must show a clean jump first.
  const isCleanJump =
    push * elapsed > KICK * speed && distance(accelerations[0], scale(turn, vertical.axis, last)) < CLEAN_FALL * size;
  if (Math.abs(latest - last) < STEADY * size && push > LAUNCH * size && (vertical.isAbove || isCleanJump)) {
    const share = uptake(elapsed, vertical.fallTime);
    vertical.fallTime = Math.min(vertical.fallTime + elapsed, GRAVITY_LIFE);
    vertical.fall += (latest - vertical.fall) * share;
    vertical.fallSize += (size - vertical.fallSize) * share;
    // Seen from above, things brake in both directions alike.
    vertical.gravity = Math.abs(vertical.fall) > 0.8 * vertical.fallSize ? vertical.fall : 0;
  }
  vertical.launch *= 1 - uptake(elapsed, LAUNCH_LIFE);
  if (size > Math.abs(vertical.launch)) vertical.launch = latest;
}
