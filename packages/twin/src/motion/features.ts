import type { Course, Motion, Vec3 } from '@ghostline/core';
import { roadAhead } from '../road.js';
import type { Forecaster } from './forecaster.js';

/** The times at which the network sees and corrects a forecast, in seconds. */
export const KNOTS = [0.3, 0.6, 1, 1.5, 2];
/** How far back it sees the player's velocity, in seconds. */
const LAGS = [0.1, 0.2, 0.3, 0.6];
/** It sees the road in this many stretches, each as long as the player covers in that many seconds. */
const [STRIDES, STRIDE_TIME] = [9, 0.25];

/** What the weights must have been trained for. Change the name with any change to the numbers below. */
export const MOTION_ENCODING = {
  name: 'ghostline motion 1',
  window: [],
  frameSize: 0,
  contextSize: 3 + 2 * LAGS.length + 7 * KNOTS.length + 2 * STRIDES + 2,
  outputs: 2 * KNOTS.length,
};

/** A forecast as numbers that hold no world coordinates, so that one network serves any course. */
export interface Features {
  /** The same in a mirror image of the world. */
  even: number[];
  /** Negated in a mirror image. */
  odd: number[];
  /** The last observed position. */
  start: Vec3;
  /** The forecast at each knot. */
  forecast: Motion[];
}

/** 1 for the world as it is, and −1 for its mirror image. */
export type Side = 1 | -1;
export const SIDES: readonly Side[] = [1, -1];

export const inputsOf = ({ even, odd }: Features, side: Side): number[] => [...even, ...odd.map((x) => side * x)];

const speedOf = ({ x, z }: Vec3): number => Math.hypot(x, z);
const headingOf = ({ x, z }: Vec3): number => Math.atan2(x, z);
const turnBetween = (a: Vec3, b: Vec3): number => Math.atan2(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z);

/** From (x, z) to (ahead, left) of a velocity, or back: it is its own inverse. */
export function reframe(velocity: Vec3, a: number, b: number): [number, number] {
  const [sin, cos] = [Math.sin(headingOf(velocity)), Math.cos(headingOf(velocity))];
  return [a * sin + b * cos, a * cos - b * sin];
}

export function featuresOf(forecaster: Forecaster, course: Course): Features {
  const { latest, basis } = forecaster;
  const { position, velocity } = latest;
  const speed = speedOf(velocity);
  const even = [speed, Number(basis === 'route'), Number(basis === 'course')];
  const odd: number[] = [];
  for (const seconds of LAGS) {
    const earlier = forecaster.velocityBefore(seconds);
    even.push(speed - speedOf(earlier));
    odd.push(speed * turnBetween(earlier, velocity));
  }

  let { distance } = course.project(position, { direction: velocity });
  const tangent = course.tangentAt(distance);
  // A course may be driven either way.
  const stride = (tangent.x * velocity.x + tangent.z * velocity.z < 0 ? -1 : 1) * STRIDE_TIME * speed;
  const roadAt = ({ position: { x, z }, velocity }: Motion, count: number): number[] =>
    roadAhead(course, { x, z, heading: headingOf(velocity), distance, stride }, count);
  const road = roadAt(latest, STRIDES);
  odd.push(...road);
  even.push(...road.slice(2).map((turn) => Math.sqrt(speed * Math.abs(turn))));

  const forecast = KNOTS.map((seconds) => forecaster.after(seconds));
  for (const [i, knot] of forecast.entries()) {
    const [ahead, left] = reframe(velocity, knot.position.x - position.x, knot.position.z - position.z);
    distance = course.project(knot.position, { near: distance }).distance;
    const [offset, turnToRoad] = roadAt(knot, 0);
    even.push(ahead - speed * KNOTS[i], speedOf(knot.velocity) - speed, Math.abs(offset));
    odd.push(left, turnBetween(velocity, knot.velocity), offset, turnToRoad);
  }
  return { even, odd, start: position, forecast };
}
