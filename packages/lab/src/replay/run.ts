import type { Quat, Vec3 } from '@ghostline/core';
import { demand } from '../check.js';
import { AXES, flattestAxis } from '../maths.js';

/** An entity's true state at one instant. It can be given to `remotes.receive` as it is. */
export interface Sample {
  /** In ms. */
  time: number;
  /** In the game's unit. */
  position: Vec3;
  /** Per second. */
  velocity?: Vec3;
  /** A quaternion, or an angle about the up axis in radians. */
  rotation?: Quat | number;
  /** The entity jumped here from the sample before. */
  teleport?: boolean;
}

/** What one entity did. */
export interface Run {
  /** What reports call it. */
  name: string;
  /** Two or more, with rising times. */
  samples: readonly Sample[];
}

/** Runs on one clock and in one world, such as the players of a game, or each life of each. */
export interface Match {
  /** What reports call it. */
  name: string;
  /** One or more. They may start and end at different times. */
  runs: readonly Run[];
}

export function checkRun(run: Run): void {
  const samples = run?.samples;
  demand(Array.isArray(samples) && samples.length >= 2, 'a run', '{ name, samples } with 2 or more samples', run);
  for (const [i, { time, position }] of samples.entries()) {
    const isLater = Number.isFinite(time) && (i === 0 || time > samples[i - 1].time);
    demand(isLater, `the time of sample ${i}`, 'a number of ms, later than the one before', time);
    const isPoint = Number.isFinite(position?.x + position?.y + position?.z);
    demand(isPoint, `the position of sample ${i}`, '{ x, y, z } of finite numbers', position);
  }
}

/** The true position from sample `i` up to the next: a cubic through the neighbours, which never spans a teleport. */
export function positionAfter(samples: readonly Sample[], i: number, time: number): Vec3 {
  const [from, to] = [samples[i], samples[i + 1]];
  if (!to || to.teleport) return from.position;
  const before = i > 0 && !from.teleport ? samples[i - 1] : from;
  const after = samples[i + 2] && !samples[i + 2].teleport ? samples[i + 2] : to;
  const span = to.time - from.time;
  const u = (time - from.time) / span;
  const along = (axis: keyof Vec3): number => {
    const leaving = ((to.position[axis] - before.position[axis]) * span) / (to.time - before.time);
    const arriving = ((after.position[axis] - from.position[axis]) * span) / (after.time - from.time);
    const rise = to.position[axis] - from.position[axis];
    return from.position[axis] + rise * u * u * (3 - 2 * u) + u * (1 - u) * (leaving * (1 - u) - arriving * u);
  };
  return { x: along('x'), y: along('y'), z: along('z') };
}

/** The `up` option that suits these positions: the axis along which they spread least. Undefined for y, the default. */
export function upAmong(positions: readonly Vec3[]): number[] | undefined {
  const upAxis = flattestAxis(positions);
  return upAxis === 'y' ? undefined : AXES.map((axis) => Number(axis === upAxis));
}

export const upOf = (runs: readonly Run[]): number[] | undefined =>
  upAmong(runs.flatMap(({ samples }) => samples.map(({ position }) => position)));
