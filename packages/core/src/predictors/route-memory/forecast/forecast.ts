// Predicts three positions, a step apart, around the lead: the time from the snapshot to when it will be drawn.
//
//   features.ts  describes the state and the route to the network
//   terms.ts     the vectors that the network's coefficients multiply: one set for free motion, and one for the route
//
// Three more outputs, the gate, blend the two sums. Floors then bound the result.
import { addScaled, dot, type Vec3, vec3 } from '../../../math/vector.js';
import type { Network } from '../network/network.js';
import { averagePasses, leavesLevel, type Pass, Route } from '../passes/index.js';
import { fromAxes } from '../state/axes.js';
import type { EntityState } from '../state/state.js';
import { writeFeatures } from './features.js';
import { FREE_TERMS, ROUTE_TERMS, Terms, writeFreeTerms, writeRouteTerms } from './terms.js';

/** The network's outputs, three at a time: coefficients of the free terms and of the route's, then the gate. */
const ROUTE_COEFFICIENTS = 3 * (FREE_TERMS - 1);
export const GATE = ROUTE_COEFFICIENTS + 3 * (ROUTE_TERMS - 1);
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
  readonly terms = new Terms();

  constructor(readonly network: Network) {}
}

const [free, routed, gate] = [vec3(), vec3(), vec3()];

/** Sets the lead and the step, and finds the route for them. */
export function prepareForecast(
  forecast: Forecast,
  { latest }: EntityState,
  passes: Pass[],
  lead: number,
  step: number,
): void {
  forecast.lead = lead;
  forecast.step = step;
  forecast.hasRoute = passes.length > 0;
  if (forecast.hasRoute) averagePasses(forecast.route, passes, latest, lead, step);
}

/** Writes the terms for the position of that index, and returns its time. */
export function writeTerms(forecast: Forecast, state: EntityState, index: number): number {
  const t = forecast.lead + (index - 1) * forecast.step;
  writeFreeTerms(forecast.terms, state, t);
  if (forecast.hasRoute) writeRouteTerms(forecast.terms, state, forecast.route, index, t);
  return t;
}

/** Sets `forecast.positions`, after `prepareForecast`. */
export function predict(forecast: Forecast, state: EntityState, passes: Pass[], up: Vec3): void {
  const { network, terms, route, hasRoute, lead } = forecast;
  const { latest, floors } = state;
  writeFeatures(network.inputs, state, hasRoute ? route : undefined, lead);
  const outputs = network.run();
  gate.x = gateOf(outputs[GATE]);
  gate.y = gateOf(outputs[GATE + 1]);
  gate.z = gateOf(outputs[GATE + 2]);
  forecast.drop = hasRoute ? dropOnRoute(route, state) : floors.firmDrop;

  for (let i = 0; i < 3; i++) {
    writeTerms(forecast, state, i);
    combine(free, terms.free, outputs, 0);
    if (hasRoute) {
      const { x, y, z } = combine(routed, terms.route, outputs, ROUTE_COEFFICIENTS);
      free.x += gate.x * (x * terms.turn.x - y * terms.turn.y - free.x);
      free.y += gate.y * (x * terms.turn.y + y * terms.turn.x - free.y);
      free.z += gate.z * (z - free.z);
    }
    free.z = Math.max(free.z, -forecast.drop);
    fromAxes(forecast.positions[i], latest.axes, free);
  }
  holdStillAxes(forecast, state, passes, up);
  for (const move of forecast.positions) addScaled(move, move, latest.position, 1);
}

/** The network hedges, and so would draw a little of a move that may never come. */
function holdStillAxes(forecast: Forecast, { latest, vertical, floors }: EntityState, passes: Pass[], up: Vec3): void {
  const { velocity } = latest;
  const { axis } = vertical;
  const seconds = forecast.lead + forecast.step;
  if (floors.isStanding && !leavesLevel(passes, axis, seconds)) keepLevel(forecast, axis, velocity);
  // In a game whose `up` is not y, the vertical is in doubt until the entity moves along `up`.
  if (dot(axis, up) < 0.999 && !leavesLevel(passes, up, seconds)) keepLevel(forecast, up, velocity);
  if (forecast.hasRoute) return;
  // With no route, nobody can tell when it will set off along an axis on which it is at rest.
  if (velocity.x === 0) for (const move of forecast.positions) move.x = 0;
  if (velocity.z === 0) for (const move of forecast.positions) move.z = 0;
}

/** A route that goes down past the floor shows a way down, but for something that falls, only as far as it goes. */
function dropOnRoute({ knots, offset }: Route, { floors, vertical }: EntityState): number {
  const depth = offset.z - Math.min(knots[0].position.z, knots[1].position.z, knots[2].position.z);
  if (depth <= floors.firmDrop + BELOW_FLOOR * Math.abs(vertical.gravity)) return floors.firmDrop;
  return vertical.gravity === 0 ? Infinity : depth;
}

/** From 0, for motion with no route, to 1. */
const gateOf = (output: number): number => 1 / (1 + Math.exp(-GATE_SCALE * output));

function combine(out: Vec3, terms: Float64Array, coefficients: Float32Array, from: number): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 3, at = from; i < terms.length; i += 3, at += 3) {
    x += terms[i] * coefficients[at];
    y += terms[i + 1] * coefficients[at + 1];
    z += terms[i + 2] * coefficients[at + 2];
  }
  out.x = terms[0] + x * COEFFICIENT_SCALE;
  out.y = terms[1] + y * COEFFICIENT_SCALE;
  out.z = terms[2] + z * COEFFICIENT_SCALE;
  return out;
}

function keepLevel({ positions, lead, step }: Forecast, axis: Vec3, velocity: Vec3): void {
  const climb = dot(velocity, axis);
  for (let i = 0; i < 3; i++) {
    addScaled(positions[i], positions[i], axis, climb * (lead + (i - 1) * step) - dot(positions[i], axis));
  }
}
