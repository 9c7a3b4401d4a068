// What the network is told. Every number is free of units, and most lie between −3 and 3. A stored model holds only
// for these features in this order: any change here needs a new version of the model format.
import { addScaled, subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Route } from '../passes/index.js';
import { intoAxes } from '../state/axes.js';
import { agilityOf, type EntityState, reachOfAcceleration } from '../state/state.js';
import { agreement } from '../state/stats.js';

const FREE_FEATURES = 45;
export const FEATURES = FREE_FEATURES + 37;

const [vector, unit] = [vec3(), vec3()];

/** Sets the unit of the vectors that follow. Across is mirrored for a turn to the right, so the network learns one side. */
function useUnit(size: number, side: number): void {
  unit.x = unit.z = 1 / size;
  unit.y = side / size;
}

function put(out: Float32Array, at: number, { x, y, z }: Vec3): number {
  out[at] = x * unit.x;
  out[at + 1] = y * unit.y;
  out[at + 2] = z * unit.z;
  return at + 3;
}

/** `lead` is in seconds. */
export function writeFeatures(out: Float32Array, state: EntityState, route: Route | undefined, lead: number): void {
  const side = state.latest.shortTrend.y < 0 ? -1 : 1;
  describeMotion(out, state, lead, side);
  if (route) describeRoute(out, state, route, lead, side);
  else out.fill(0, FREE_FEATURES);
  // Outliers are squashed, and whatever was 0 ÷ 0 is 0.
  for (let i = 0; i < FEATURES; i++) out[i] = (3 * out[i]) / (3 + Math.abs(out[i])) || 0;
}

function describeMotion(
  out: Float32Array,
  { latest, stats, vertical, floors }: EntityState,
  lead: number,
  side: number,
): void {
  const { axes, travel, steering, lastSteering } = latest;
  const agility = agilityOf(stats);
  const gravity = Math.abs(vertical.gravity);
  // To keep to any other plane is like keeping to level ground.
  const drop = vertical.isAbove ? floors.drop : 0;
  let at = 0;
  // The timing of its snapshots.
  out[at++] = 0.8 * Math.log(lead) + 0.8;
  out[at++] = Math.log(15 * latest.elapsed);
  out[at++] = (4 * latest.lag) / latest.elapsed - 1;
  out[at++] = latest.hasSentVelocity ? 0 : 1;
  out[at++] = 1 / (stats.duration + 0.3);
  // Its speed, and how it usually moves.
  out[at++] = (2 * travel.x) / stats.speed - 2;
  out[at++] = (3 * travel.z) / stats.speed;
  out[at++] = (5 * latest.speed) / stats.topSpeed - 4;
  out[at++] = Math.log(agility / stats.speed);
  out[at++] = 2 * Math.sqrt(stats.recentAgility / agility) - 2;
  out[at++] = 8 * stats.jerkiness - 3;
  out[at++] = 4 * stats.coasting;
  out[at++] = 2 * Math.sqrt(stats.steadyFor) - 1;
  // Whether it would stop, or how far it would turn, within the lead.
  out[at++] = (2 * steering.x * lead) / travel.x;
  out[at++] = (2 * side * steering.y * lead) / travel.x;
  // Whether its last acceleration has held.
  out[at++] = 2 * agreement(steering.x, lastSteering.x, 0.02 * agility);
  out[at++] = 2 * agreement(steering.y, lastSteering.y, 0.02 * agility);
  // Whether it falls or stands.
  out[at++] = 2 * agreement(steering.z, -gravity, 0.02 * agility);
  out[at++] = floors.isStanding || !vertical.isAbove ? 1.5 : 0;
  out[at++] = gravity / agility;
  // How deep under the floor free fall would take it.
  out[at++] =
    Math.max(-2, (2 * ((gravity * lead * lead) / 2 - travel.z * lead - drop)) / (agility * reachOfAcceleration(lead))) +
    2;
  out[at++] = floors.drop === floors.firmDrop ? 0 : 1;
  out[at++] = 3 * floors.bounce;
  out[at++] = gravity > 0 && vertical.offPlane < 0.01 * vertical.offLevel ? 1 : 0;

  // Vectors: its recent accelerations and how they persist, and the way to where it has been.
  useUnit(0.4, 1);
  at = put(out, at, stats.persistence);
  useUnit(agility / 1.5, side);
  for (let i = 0; i < 3; i++) at = put(out, at, intoAxes(vector, axes, latest.accelerations[i]));
  useUnit(agility / 2.5, side);
  at = put(out, at, latest.shortTrend);
  useUnit((agility * latest.elapsed) / (latest.hasSentVelocity ? 6 : 1), side);
  at = put(out, at, intoAxes(vector, axes, latest.chordGap));
  useUnit(2 * stats.speed, side);
  put(out, at, intoAxes(vector, axes, subtract(vector, stats.meanPosition, latest.position)));
}

function describeRoute(out: Float32Array, state: EntityState, route: Route, lead: number, side: number): void {
  const { latest, stats, deviation } = state;
  const agility = agilityOf(stats);
  const { 0: first, 1: middle, 2: last } = route.knots;
  const { x, y } = middle.velocity;
  const endSpeed = Math.sqrt(x * x + y * y);
  const reach = agility * reachOfAcceleration(lead);
  let at = FREE_FEATURES;
  out[at++] = 1;
  out[at++] = state.isOnCourse ? 2 : 0;
  // How well it has kept to routes, and how well the passes agree.
  out[at++] = Math.log(route.gap + 0.01) / 2;
  out[at++] = Math.log(route.mismatch + 0.01) / 2;
  out[at++] = 10 * Math.sqrt(deviation.scatter.x / stats.speed) - 2;
  out[at++] = 6 * Math.sqrt(deviation.scatter.y / agility) - 2;
  out[at++] = 2 * Math.sqrt(deviation.scatter.z / deviation.scatter.y) - 2;
  out[at++] = 10 * deviation.steeringError - 4;
  out[at++] = 3 / (deviation.duration + 1);
  out[at++] = 3 * route.concentration - 2;
  out[at++] = 3 * Math.sqrt(route.spread / reach);
  out[at++] = 3 * deviation.persistence.x - 1.5;
  out[at++] = 3 * deviation.persistence.y;
  // How the route turns and changes speed by the lead.
  out[at++] = (2 * x) / endSpeed - 2;
  out[at++] = (2 * side * y) / endSpeed;
  out[at++] = (5 * (endSpeed - route.velocity.x)) / stats.speed;
  out[at++] = (3 * (middle.odometer - latest.speed * lead)) / reach;
  out[at++] = (8 * route.velocityGap.x) / stats.speed;
  // How hard it corners at the lead.
  const cornering = first.velocity.x * last.velocity.y - first.velocity.y * last.velocity.x;
  out[at++] = (2 * side * cornering) / ((last.odometer - first.odometer) * agility);

  // Vectors: its gaps to the route, and where the route goes.
  useUnit(stats.speed / 20, side);
  at = put(out, at, route.offset);
  useUnit(agility / 5, side);
  at = put(out, at, route.velocityGap);
  at = put(out, at, deviation.trend);
  useUnit(agility / 2.5, side);
  at = put(out, at, route.steeringGap);
  useUnit(reach / 1.5, side);
  at = put(out, at, addScaled(vector, middle.position, route.velocity, -lead));
  useUnit(agility / 4, side);
  put(out, at, route.nextMove);
}
