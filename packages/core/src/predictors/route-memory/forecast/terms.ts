// A forecast is a sum of terms, each a vector. The network gives no positions, only a coefficient for each term on each
// axis, so steady motion stays nearly exact. A stored model holds only for these terms in this order.
import { clamp } from '../../../math/scalar.js';
import { addScaled, scale, set, subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Route } from '../passes/index.js';
import { intoAxes } from '../state/axes.js';
import { type EntityState, reachOfAcceleration } from '../state/state.js';

/** Of each kind, free and route. The first of each is the plain guess, and has no coefficient. */
export const FREE_TERMS = 9;
export const ROUTE_TERMS = 8;

/** Vectors are three numbers each, and count from the entity's position. */
export class Terms {
  /** Motion with no route, in the entity's axes. */
  readonly free = new Float64Array(3 * FREE_TERMS);
  /** Motion by the route, in axes that have turned with it. */
  readonly route = new Float64Array(3 * ROUTE_TERMS);
  /** The cosine and sine of that turn. */
  readonly turn = vec3();
}

/** In seconds: how long a gap to the route lasts, in speed and in line; and the longest that anything is taken to fall. */
const PACE_LIFE = 2;
const LINE_LIFE = 1.2;
const LONGEST_FALL = 1.5;

const [vector, factor] = [vec3(), vec3()];

/** Writes `vector` times `factor`, axis by axis. */
function put(out: Float64Array, at: number, { x, y, z }: Vec3): number {
  out[at] = x * factor.x;
  out[at + 1] = y * factor.y;
  out[at + 2] = z * factor.z;
  return at + 3;
}

/** `t` is in seconds from the snapshot. */
export function writeFreeTerms(
  { free: out }: Terms,
  { latest, stats, vertical, floors }: EntityState,
  t: number,
): void {
  const { axes, travel, steering } = latest;
  const push = reachOfAcceleration(t) + (latest.lag * t) / (1 + t);
  const fallTime = Math.min(t, LONGEST_FALL);
  const fall = floors.isStanding ? 0 : Math.abs(vertical.gravity) * fallTime * (fallTime / 2 + latest.lag);
  let at = 0;

  // A straight line.
  out[at++] = travel.x * t;
  out[at++] = 0;
  out[at++] = travel.z * t;
  // An arc that fades, and stops rather than reverses; and free fall.
  const stop = steering.x < 0 ? (travel.x * travel.x) / (-2 * steering.x) : 0;
  const distance = steering.x * t < -travel.x ? Math.min(stop, travel.x * t) : travel.x * t + steering.x * push;
  const halfTurn = clamp((steering.y * push) / (travel.x * t), -1.5, 1.5) || 0;
  const chord = distance * (1 - (halfTurn * halfTurn) / 6);
  out[at++] = chord * Math.cos(halfTurn) - travel.x * t;
  out[at++] = chord * Math.sin(halfTurn);
  out[at++] = -fall;
  // Speeding up to its top speed; a long turn; and a bounce.
  const slowing = Math.min(t, (2 * push * stats.agility) / stats.speed) || 0;
  out[at++] = ((stats.topSpeed - travel.x) * slowing * travel.x) / (travel.x + 0.1 * stats.speed) || 0;
  out[at++] = latest.longTrend.y * push;
  out[at++] = Math.max(0, fall - travel.z * t - floors.drop);
  // Slowing down; and turning back to where it has been.
  out[at++] = -travel.x * slowing;
  out[at++] = intoAxes(vector, axes, subtract(vector, stats.meanPosition, latest.position)).y * slowing * 0.1;
  out[at++] = -travel.z * slowing;

  // Each recent acceleration kept up; and the velocity that its positions show.
  factor.x = factor.y = factor.z = push;
  for (let i = 0; i < 3; i++) at = put(out, at, intoAxes(vector, axes, latest.accelerations[i]));
  at = put(out, at, latest.shortTrend);
  factor.x = factor.y = factor.z = t / (1 + 2 * t);
  put(out, at, intoAxes(vector, axes, latest.chordGap));
}

/** For the route's knot of that index, which is `t` seconds from the snapshot. */
export function writeRouteTerms(terms: Terms, state: EntityState, route: Route, knot: number, t: number): void {
  const { route: out, turn } = terms;
  const { latest, stats, deviation } = state;
  const { knots, offset, velocityGap, nextMove } = route;
  const { position, velocity, odometer } = knots[knot];
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
  turn.x = speed > 0 ? velocity.x / speed : 1;
  turn.y = speed > 0 ? velocity.y / speed : 0;
  const slope = clamp(velocity.z / speed, -0.5, 0.5) || 0;
  const { x: cos, y: sin } = turn;
  // What a unit gap in velocity has built up. Ground gained is kept, but a driver comes back to the line.
  const gained = t / (1 + t / PACE_LIFE);
  const left = 1 / (1 + (t / LINE_LIFE) ** 2);
  const strayed = gained * left;
  const ramp = (t * t) / (t * t + 0.05);
  let at = 0;

  // The route itself, with the entity still a little off it.
  const x = position.x - offset.x;
  const y = position.y - offset.y;
  out[at++] = x * cos + y * sin + offset.x + velocityGap.x * gained;
  out[at++] = y * cos - x * sin + (offset.y + offset.y * left + velocityGap.y * strayed) / 2;
  out[at++] = position.z - ((1 - left) * offset.z) / 2 + velocityGap.x * gained * slope;
  // Ground gained on the inside of a bend; and staying off the route.
  out[at++] = (offset.y * (0.3 + 0.7 * left) + (velocityGap.y * strayed) / 2) * Math.atan2(sin, cos);
  out[at++] = offset.y * (1 - left);
  out[at++] = offset.z * (1 - left);
  // Holding its speed where the route does not; and cutting the corner, or the crest, at the lead.
  const bend = addScaled(vector, addScaled(vector, knots[0].position, knots[2].position, 1), knots[1].position, -2);
  out[at++] = (route.velocity.x * t - odometer) / 2;
  out[at++] = (bend.y * cos - bend.x * sin) * ramp;
  out[at++] = bend.z * ramp;
  // Coming back to its usual speed; and making less of the route's next move.
  out[at++] = ((stats.speed - route.velocity.x) * (t - gained)) / 2;
  out[at++] = (nextMove.y * strayed * ramp) / 2;
  out[at++] = (nextMove.z * strayed * ramp) / 2;

  // Each measure of its gap in velocity kept up; and its gap in steering.
  set(factor, gained, strayed, strayed);
  at = put(out, at, velocityGap);
  at = put(out, at, subtract(vector, deviation.trend, route.chordGap));
  // With no sent velocity, the chord is the velocity, and a longer one is set beside it.
  if (latest.hasSentVelocity) at = put(out, at, subtract(vector, route.chordGap, velocityGap));
  else at = put(out, at, scale(vector, intoAxes(vector, latest.axes, latest.chordGap), 0.2));
  scale(factor, factor, (t + 2 * latest.lag) / (2 + 4 * t));
  put(out, at, route.steeringGap);
}
