import type { Motion, Vec3 } from '@ghostline/core';
import type { Network } from '../network/infer.js';
import { type Features, inputsOf, KNOTS, reframe, type Side } from './features.js';

/** What to add to a forecast at each knot, on the ground. */
export type Correction = { x: number; z: number }[];

/** The outputs that would have put each knot of a forecast on the real position. */
export const targetsOf = ({ forecast }: Features, real: readonly Vec3[], side: Side): number[] =>
  forecast.flatMap(({ position, velocity }, i) => {
    const [ahead, left] = reframe(velocity, real[i].x - position.x, real[i].z - position.z);
    return [ahead, side * left];
  });

/** The mean of the network's answers for the world and for its mirror image, so that it favours neither side. */
export function correctionOf(network: Network, features: Features): Correction {
  const [direct, mirrored] = [network(inputsOf(features, 1)).slice(), network(inputsOf(features, -1))];
  const { start, forecast } = features;
  return forecast.map(({ position, velocity }, i) => {
    const [ahead, left] = [(direct[2 * i] + mirrored[2 * i]) / 2, (direct[2 * i + 1] - mirrored[2 * i + 1]) / 2];
    // No more than the forecast's own travel, or a network that only saw racing would drive a parked car away.
    const [length, most] = [Math.hypot(ahead, left), Math.hypot(position.x - start.x, position.z - start.z)];
    const share = length > most ? most / length : 1;
    const [x, z] = reframe(velocity, share * ahead, share * left);
    return { x, z };
  });
}

/** Adds `gain` times the correction at `seconds`. That grows from nothing, runs straight between knots, and then holds. */
export function applyCorrection(
  { position, velocity }: Motion,
  correction: Correction,
  seconds: number,
  gain: number,
): void {
  const found = KNOTS.findIndex((knot) => knot >= seconds);
  const i = found < 0 ? KNOTS.length - 1 : found;
  const [from, to] = [correction[i - 1] ?? { x: 0, z: 0 }, correction[i]];
  const span = KNOTS[i] - (KNOTS[i - 1] ?? 0);
  for (const axis of ['x', 'z'] as const) {
    const slope = found < 0 ? 0 : (to[axis] - from[axis]) / span;
    position[axis] += gain * (to[axis] - slope * (KNOTS[i] - seconds));
    velocity[axis] += gain * slope;
  }
}
