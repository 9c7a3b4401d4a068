import { addScaled, dot, type Vec3, vec3 } from '../../math/vector.js';
import { fromAxes } from './axes.js';
import { Basis, FREE_VECTORS, ROUTE_VECTORS, writeFreeBasis, writeRouteBasis } from './basis.js';
import { writeFeatures } from './features.js';
import { leavesLevel } from './jumps.js';
import type { Network } from './network/network.js';
import type { Pass } from './pass.js';
import { averagePasses, Route } from './route.js';
import type { Situation } from './situation.js';

/** The network's outputs, three at a time: coefficients of the free vectors and of the route's, then the gate. */
const ROUTE_COEFFICIENTS = 3 * (FREE_VECTORS - 1);
export const GATE = ROUTE_COEFFICIENTS + 3 * (ROUTE_VECTORS - 1);
export const COEFFICIENT_SCALE = 0.4;
export const GATE_SCALE = 2;
/** A trail dips under the floor where it lands. By more than this many s² times gravity, it has gone down past it. */
const BELOW_FLOOR = 0.015;

/** One forecast, and the room to work it out. Entities take turns with it. */
export class Forecast {
  /** Seconds from the snapshot to the middle position, and from that to each of the others. */
  lead = 0;
  step = 0;
  readonly positions = [vec3(), vec3(), vec3()];
  /** How far the entity can sink before it meets a floor. */
  drop = Infinity;
  hasRoute = false;
  readonly route = new Route();
  readonly basis = new Basis();

  constructor(readonly network: Network) {}
}

const [free, routed, gate] = [vec3(), vec3(), vec3()];

/** Sets the lead and the step, and finds the route for them. */
export function proposeRoute(forecast: Forecast, { now }: Situation, passes: Pass[], lead: number, step: number): void {
  forecast.lead = lead;
  forecast.step = step;
  forecast.hasRoute = passes.length > 0;
  if (forecast.hasRoute) averagePasses(forecast.route, passes, now, lead, step);
}

/** Writes the basis for the position of that index, and returns its time. */
export function writeBasis(forecast: Forecast, situation: Situation, index: number): number {
  const t = forecast.lead + (index - 1) * forecast.step;
  writeFreeBasis(forecast.basis, situation, t);
  if (forecast.hasRoute) writeRouteBasis(forecast.basis, situation, forecast.route, index, t);
  return t;
}

/** Sets `forecast.positions`, after `proposeRoute`. */
export function predict(forecast: Forecast, situation: Situation, passes: Pass[], up: Vec3): void {
  const { network, basis, route, hasRoute, lead, step } = forecast;
  const { now, vertical, floors } = situation;
  writeFeatures(network.inputs, situation, hasRoute ? route : undefined, lead);
  const outputs = network.run();
  gate.x = gateOf(outputs[GATE]);
  gate.y = gateOf(outputs[GATE + 1]);
  gate.z = gateOf(outputs[GATE + 2]);
  forecast.drop = hasRoute ? dropOnRoute(route, situation) : floors.firmDrop;

  for (let i = 0; i < 3; i++) {
    writeBasis(forecast, situation, i);
    combine(free, basis.free, outputs, 0);
    if (hasRoute) {
      const { x, y, z } = combine(routed, basis.route, outputs, ROUTE_COEFFICIENTS);
      free.x += gate.x * (x * basis.turn.x - y * basis.turn.y - free.x);
      free.y += gate.y * (x * basis.turn.y + y * basis.turn.x - free.y);
      free.z += gate.z * (z - free.z);
    }
    free.z = Math.max(free.z, -forecast.drop);
    fromAxes(forecast.positions[i], now.axes, free);
  }
  if (floors.isStanding && !leavesLevel(passes, vertical.axis, lead + step))
    keepLevel(forecast, vertical.axis, now.velocity);
  // In a game whose `up` is not y, the vertical is in doubt until the entity moves along `up`.
  if (dot(vertical.axis, up) < 0.999 && !leavesLevel(passes, up, lead + step)) keepLevel(forecast, up, now.velocity);
  // With no route, nobody can tell when it will set off along an axis on which it is at rest.
  if (!hasRoute && now.velocity.x === 0) for (const move of forecast.positions) move.x = 0;
  if (!hasRoute && now.velocity.z === 0) for (const move of forecast.positions) move.z = 0;
  for (const move of forecast.positions) addScaled(move, move, now.position, 1);
}

/** A route that goes down past the floor shows a way down, but for something that falls, only as far as it goes. */
function dropOnRoute({ knots, offset }: Route, { floors, vertical }: Situation): number {
  const depth = offset.z - Math.min(knots[0].position.z, knots[1].position.z, knots[2].position.z);
  if (depth <= floors.firmDrop + BELOW_FLOOR * Math.abs(vertical.gravity)) return floors.firmDrop;
  return vertical.gravity === 0 ? Infinity : depth;
}

/** From 0, for motion with no route, to 1. */
const gateOf = (output: number): number => 1 / (1 + Math.exp(-GATE_SCALE * output));

function combine(out: Vec3, vectors: Float64Array, coefficients: Float32Array, from: number): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 3, at = from; i < vectors.length; i += 3, at += 3) {
    x += vectors[i] * coefficients[at];
    y += vectors[i + 1] * coefficients[at + 1];
    z += vectors[i + 2] * coefficients[at + 2];
  }
  out.x = vectors[0] + x * COEFFICIENT_SCALE;
  out.y = vectors[1] + y * COEFFICIENT_SCALE;
  out.z = vectors[2] + z * COEFFICIENT_SCALE;
  return out;
}

function keepLevel({ positions, lead, step }: Forecast, axis: Vec3, velocity: Vec3): void {
  const climb = dot(velocity, axis);
  for (let i = 0; i < 3; i++) {
    addScaled(positions[i], positions[i], axis, climb * (lead + (i - 1) * step) - dot(positions[i], axis));
  }
}
