import type { Observation, Snapshot, Vec3 } from '@ghostline/core';
import { readVector, vec3 } from '@ghostline/core/internal/inspection';

function copyVector(given: unknown): Vec3 | undefined {
  const vector = vec3();
  return readVector(vector, given) ? vector : undefined;
}

/**
 * Copies a valid snapshot, which a game may fill anew as soon as `receive` returns. `read` is what core read from it.
 * As in core, `data` is the game's own, and is not copied.
 */
export function copySnapshot(snapshot: Snapshot, read: Observation): Snapshot {
  // Field by field, because a spread would miss the getters of a schema's state objects.
  const { time, velocity, acceleration, rotation, angularVelocity, values, data } = snapshot;
  return {
    time,
    position: { ...read.position },
    velocity: copyVector(velocity),
    acceleration: copyVector(acceleration),
    rotation: typeof rotation === 'object' && rotation ? { ...read.rotation } : rotation,
    angularVelocity: copyVector(angularVelocity) ?? angularVelocity,
    teleport: read.teleport,
    strategy: read.strategy,
    parent: read.parent,
    values: typeof values === 'object' && values ? { ...values } : undefined,
    data,
  } satisfies Record<keyof Snapshot, unknown>;
}
