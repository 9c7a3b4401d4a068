// What the network is told. Every number is free of units, and most lie between −3 and 3. A stored model holds only
// for these features in this order: any change here needs a new version of the model format.
import { addScaled, subtract, type Vec3, vec3 } from '../../math/vector.js';
import { intoAxes } from './axes.js';
import { agreement } from './habits.js';
import type { Route } from './route.js';
import { agilityOf, pushed, type Situation } from './situation.js';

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
export function writeFeatures(out: Float32Array, situation: Situation, route: Route | undefined, lead: number): void {
  const side = situation.now.shortTrend.y < 0 ? -1 : 1;
  describeMotion(out, situation, lead, side);
  if (route) describeRoute(out, situation, route, lead, side);
  else out.fill(0, FREE_FEATURES);
  // Outliers are squashed, and whatever was 0 ÷ 0 is 0.
  for (let i = 0; i < FEATURES; i++) out[i] = (3 * out[i]) / (3 + Math.abs(out[i])) || 0;
}

function describeMotion(
  out: Float32Array,
  { now, habits, vertical, floors }: Situation,
  lead: number,
  side: number,
): void {
  const { axes, travel, steering, lastSteering } = now;
  const agility = agilityOf(habits);
  const gravity = Math.abs(vertical.gravity);
  // To keep to any other plane is like keeping to level ground.
  const drop = vertical.isAbove ? floors.drop : 0;
  let at = 0;
  out[at++] = 0.8 * Math.log(lead) + 0.8;
  out[at++] = Math.log(15 * now.elapsed);
  out[at++] = (4 * now.lag) / now.elapsed - 1;
  out[at++] = now.hasSentVelocity ? 0 : 1;
  out[at++] = 1 / (habits.experience + 0.3);
  out[at++] = (2 * travel.x) / habits.speed - 2;
  out[at++] = (3 * travel.z) / habits.speed;
  out[at++] = (5 * now.speed) / habits.topSpeed - 4;
  out[at++] = Math.log(agility / habits.speed);
  out[at++] = 2 * Math.sqrt(habits.recentAgility / agility) - 2;
  out[at++] = 8 * habits.jerkiness - 3;
  out[at++] = 4 * habits.calm;
  out[at++] = 2 * Math.sqrt(habits.steadyFor) - 1;
  // Whether it would stop, or how far it would turn, within the lead.
  out[at++] = (2 * steering.x * lead) / travel.x;
  out[at++] = (2 * side * steering.y * lead) / travel.x;
  out[at++] = 2 * agreement(steering.x, lastSteering.x, 0.02 * agility);
  out[at++] = 2 * agreement(steering.y, lastSteering.y, 0.02 * agility);
  out[at++] = 2 * agreement(steering.z, -gravity, 0.02 * agility);
  out[at++] = floors.isStanding || !vertical.isAbove ? 1.5 : 0;
  out[at++] = gravity / agility;
  // How deep under the floor free fall would take it.
  out[at++] = Math.max(-2, (2 * ((gravity * lead * lead) / 2 - travel.z * lead - drop)) / (agility * pushed(lead))) + 2;
  out[at++] = floors.drop === floors.firmDrop ? 0 : 1;
  out[at++] = 3 * floors.bounce;
  out[at++] = gravity > 0 && vertical.offPlane < 0.01 * vertical.offLevel ? 1 : 0;

  useUnit(0.4, 1);
  at = put(out, at, habits.persistence);
  useUnit(agility / 1.5, side);
  for (let i = 0; i < 3; i++) at = put(out, at, intoAxes(vector, axes, now.accelerations[i]));
  useUnit(agility / 2.5, side);
  at = put(out, at, now.shortTrend);
  useUnit((agility * now.elapsed) / (now.hasSentVelocity ? 6 : 1), side);
  at = put(out, at, intoAxes(vector, axes, now.chordGap));
  useUnit(2 * habits.speed, side);
  put(out, at, intoAxes(vector, axes, subtract(vector, habits.home, now.position)));
}

function describeRoute(out: Float32Array, situation: Situation, route: Route, lead: number, side: number): void {
  const { now, habits, loyalty } = situation;
  const agility = agilityOf(habits);
  const { 0: first, 1: middle, 2: last } = route.knots;
  const { x, y } = middle.velocity;
  const endSpeed = Math.sqrt(x * x + y * y);
  const reach = agility * pushed(lead);
  let at = FREE_FEATURES;
  out[at++] = 1;
  out[at++] = situation.isOnCourse ? 2 : 0;
  out[at++] = Math.log(route.gap + 0.01) / 2;
  out[at++] = Math.log(route.mismatch + 0.01) / 2;
  out[at++] = 10 * Math.sqrt(loyalty.scatter.x / habits.speed) - 2;
  out[at++] = 6 * Math.sqrt(loyalty.scatter.y / agility) - 2;
  out[at++] = 2 * Math.sqrt(loyalty.scatter.z / loyalty.scatter.y) - 2;
  out[at++] = 10 * loyalty.surprise - 4;
  out[at++] = 3 / (loyalty.experience + 1);
  out[at++] = 3 * route.concentration - 2;
  out[at++] = 3 * Math.sqrt(route.spread / reach);
  out[at++] = 3 * loyalty.persistence.x - 1.5;
  out[at++] = 3 * loyalty.persistence.y;
  out[at++] = (2 * x) / endSpeed - 2;
  out[at++] = (2 * side * y) / endSpeed;
  out[at++] = (5 * (endSpeed - route.velocity.x)) / habits.speed;
  out[at++] = (3 * (middle.odometer - now.speed * lead)) / reach;
  out[at++] = (8 * route.velocityGap.x) / habits.speed;
  // How hard it corners at the lead.
  const cornering = first.velocity.x * last.velocity.y - first.velocity.y * last.velocity.x;
  out[at++] = (2 * side * cornering) / ((last.odometer - first.odometer) * agility);

  useUnit(habits.speed / 20, side);
  at = put(out, at, route.offset);
  useUnit(agility / 5, side);
  at = put(out, at, route.velocityGap);
  at = put(out, at, loyalty.trend);
  useUnit(agility / 2.5, side);
  at = put(out, at, route.steeringGap);
  useUnit(reach / 1.5, side);
  at = put(out, at, addScaled(vector, middle.position, route.velocity, -lead));
  useUnit(agility / 4, side);
  put(out, at, route.nextMove);
}
