import type { Snapshot } from '@ghostline/core';

/** A snapshot in a Game Object's own words. Lengths are in pixels, and angles run clockwise from the right. */
export interface Snapshot2D<Data = unknown> extends Omit<Snapshot<Data>, 'position' | 'rotation' | 'angularVelocity'> {
  /** In the world, rightwards. */
  x: number;
  /** In the world, downwards. */
  y: number;
  /** In radians. */
  rotation?: number;
  /** In degrees. It is read only if there is no `rotation`. */
  angle?: number;
  /** In radians per second. An Arcade body's is in degrees: convert it. */
  angularVelocity?: number;
}

/** Puts a snapshot into the core's shape. What is wrong with it stays wrong, for the core to name. */
export function toSnapshot<Data>(given: Snapshot2D<Data> | Snapshot<Data>): Snapshot<Data> {
  if (typeof given !== 'object' || !given) return given;
  // Field by field, because a spread would miss the getters of a schema's state objects.
  const { x, y, position, rotation, angle, velocity, acceleration, angularVelocity } = given as Snapshot2D<Data> &
    Snapshot<Data>;
  const { time, teleport, strategy, parent, values, data } = given;
  return {
    position: position ?? { x, y },
    rotation: rotation ?? (typeof angle === 'number' ? (angle * Math.PI) / 180 : angle),
    time,
    velocity,
    acceleration,
    angularVelocity,
    teleport,
    strategy,
    parent,
    values,
    data,
  } satisfies Record<keyof Snapshot, unknown>;
}
