// Averages an entity's passes into one route, for one lead, and measures the entity's gaps to it.
import { addScaled, copy, lerp, rate, subtract, vec3, zero } from '../../../math/vector.js';
import { intoAxes, steering } from '../state/axes.js';
import type { Kinematics } from '../state/kinematics.js';
import type { Pass } from './pass.js';
import { addReplay, clearPoint, type TrailPoint, trailPoint } from './replay.js';
import { setWeights } from './weights.js';

/** In seconds. */
const NEXT_MOVE = 0.45;

/** Its vectors are in the entity's axes, and its positions count from its own start, beside the entity. */
export class Route {
  /** At the lead less a step, at the lead, and a step after it. Their odometers count from the start. */
  readonly knots = [trailPoint(), trailPoint(), trailPoint()];
  /** Its velocity where the entity is. */
  readonly velocity = vec3();
  /** How its velocity changes next. An entity that is making the same move early must not make it twice. */
  readonly nextMove = vec3();
  /** The entity's position, velocity and steering, less the route's. */
  readonly offset = vec3();
  readonly velocityGap = vec3();
  readonly steeringGap = vec3();
  /** The same for the mean velocity since the last snapshot. It is older, but free of the faults of sent velocities. */
  readonly chordGap = vec3();
  /** Means over the passes: their distance from the most typical at the lead, and their mismatch now and lately. */
  spread = 0;
  gap = 0;
  mismatch = 0;
  /** 1 for a single pass, and nearer 0 the more passes share in the route. */
  concentration = 0;
}

const [start, point] = [trailPoint(), trailPoint()];
const [shift, earlier, later] = [vec3(), vec3(), vec3()];

function meanAt(out: TrailPoint, passes: Pass[], seconds: number): TrailPoint {
  clearPoint(out);
  for (let i = 0; i < passes.length; i++) addReplay(out, passes[i], seconds);
  return out;
}

/** `lead` and `step` are in seconds. There is at least one pass. */
export function averagePasses(route: Route, passes: Pass[], latest: Kinematics, lead: number, step: number): void {
  const { axes } = latest;
  route.spread = setWeights(passes, lead);
  route.gap = route.mismatch = route.concentration = 0;
  for (const { weight, gap, mismatch } of passes) {
    route.gap += weight * gap;
    route.mismatch += weight * mismatch;
    route.concentration += weight * weight;
  }
  intoAxes(route.velocity, axes, meanAt(start, passes, 0).velocity);
  for (let i = 0; i < 3; i++) {
    const knot = meanAt(route.knots[i], passes, lead + (i - 1) * step);
    intoAxes(knot.position, axes, subtract(shift, knot.position, start.position));
    intoAxes(knot.velocity, axes, knot.velocity);
    knot.odometer -= start.odometer;
  }
  intoAxes(route.nextMove, axes, subtract(shift, meanAt(point, passes, NEXT_MOVE).velocity, start.velocity));
  measureGaps(route, passes, latest);
}

/** The route is read at the same moments as the entity's last two velocities. */
function measureGaps(route: Route, passes: Pass[], latest: Kinematics): void {
  const { axes, lag, elapsed, span } = latest;
  const back = Math.max(lag + elapsed, span);
  const { position, velocity } = meanAt(point, passes, -back);
  subtract(shift, latest.position, start.position);
  for (const pass of passes) addScaled(shift, shift, pass.worldShift, -pass.weight);
  intoAxes(route.offset, axes, shift);
  rate(shift, addScaled(shift, position, velocity, back - span), start.position, span);
  intoAxes(route.chordGap, axes, subtract(shift, latest.chord, shift));
  lerp(later, route.velocity, intoAxes(earlier, axes, velocity), lag / back);
  if (latest.hasSentVelocity) subtract(route.velocityGap, latest.travel, later);
  else copy(route.velocityGap, route.chordGap);
  if (elapsed > 0) subtract(route.steeringGap, latest.steering, steering(shift, earlier, later, elapsed));
  else zero(route.steeringGap);
}
