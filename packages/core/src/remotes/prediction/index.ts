// The playback of `createRemotes`. `prediction.ts` runs these stages for each snapshot, and the last three for each frame:
//
//   estimator.ts   fills in what the snapshot lacks, from history.ts
//   path.ts        the predictor's tracker, seen through collisions.ts, delay.ts and timeout.ts: the trajectory by draw time
//   smoothing.ts   the convergence's blend, which takes what is drawn onto each new trajectory
//   ../rotation/   the same two jobs for rotation
//
// `error-meter.ts` and `warnings.ts` only watch. `predicted-spawn.ts` is a verb that only these remotes have.
import type { RemotesOptions } from '../../types/options.js';
import type { Remotes } from '../../types/remotes.js';
import { createKernel, type KernelParts } from '../kernel.js';
import { entityRules } from './options.js';
import { predictSpawn } from './predicted-spawn.js';
import { type Defaults, Prediction } from './prediction.js';

/** Makes a table of predicted entities, from options that have been checked. */
export function createPredictingKernel<Data>(
  options: RemotesOptions,
  defaults: Defaults,
  worldLines?: KernelParts['worldLines'],
): Omit<Remotes<Data>, 'routes'> {
  const kernel = createKernel<Data>(options, {
    entityRules: entityRules(),
    createPlayback: (context) => new Prediction(context, defaults),
    worldLines,
  });
  return {
    ...kernel.remotes,
    predictSpawn: (id, snapshot, spawnOptions) => predictSpawn(kernel, id, snapshot, spawnOptions),
  };
}
