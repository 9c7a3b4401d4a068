import { A_POSITIVE_NUMBER, A_VECTOR, checkOptions, demand } from '../check.js';
import { motion } from '../math/motion.js';
import { addScaled, vec3 } from '../math/vector.js';
import type { RemotesOptions } from '../types/options.js';
import type { EntityId, Remotes, Snapshot } from '../types/remotes.js';
import { createObservation } from './observation.js';
import { FIELD_TAKES, readSnapshot } from './validate.js';
import { axesOf } from './world.js';

/** The options of `predictSpawn`. */
export interface PredictSpawnOptions extends Pick<RemotesOptions, 'up'> {
  /**
   * How long to wait for the server's first snapshot, in ms. Under the round trip, a shot vanishes and comes back; too
   * high, and one that was refused in silence flies far. Default: 1,000.
   */
  timeout?: number;
}

/**
 * Draws what the player has just fired or thrown, at once. It flies by its velocity and acceleration until the
 * server's first snapshot of the same id, and then becomes that entity with no jump. If the server refuses it, call
 * `despawn`; if nothing comes, it despawns by itself.
 *
 * @example
 * const remotes = createRemotes({ latency: 50 });
 * const shotId = 'ann:17'; // send this with the command, for the server to use
 * predictSpawn(remotes, shotId, { position: [0, 1, 0], velocity: [0, 0, 40] });
 */
export function predictSpawn<Data>(
  remotes: Pick<Remotes<Data>, 'override' | 'diagnostics' | 'configure'>,
  id: EntityId,
  snapshot: Snapshot<Data>,
  options: PredictSpawnOptions = {},
): void {
  checkOptions('predictSpawn', options, { timeout: A_POSITIVE_NUMBER, up: A_VECTOR });
  const { timeout = 1000 } = options;
  const start = createObservation();
  const fault = readSnapshot(start, snapshot, { up: axesOf(options).up, timeUnit: 1, velocityUnit: 1000 });
  if (fault) demand(false, `"${fault}" in a predicted spawn`, FIELD_TAKES[fault], snapshot?.[fault as keyof Snapshot]);
  const pose = { ...motion(), rotation: start.rotation, values: snapshot.values, data: snapshot.data };
  const meanVelocity = vec3();
  let startedAt: number | undefined;
  // The server's is to be drawn at the present too, or it would be pulled back by the delay.
  remotes.configure(id, { delay: 0 });
  remotes.override(id, (drawTime) => {
    startedAt ??= drawTime;
    if (remotes.diagnostics(id) || drawTime - startedAt > timeout) return undefined;
    const seconds = (drawTime - startedAt) / 1000;
    addScaled(pose.velocity, start.velocity, start.acceleration, seconds);
    addScaled(pose.position, start.position, addScaled(meanVelocity, start.velocity, pose.velocity, 1), seconds / 2);
    return pose;
  });
}
