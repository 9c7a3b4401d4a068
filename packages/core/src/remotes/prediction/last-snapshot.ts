import type { Motion } from '../../math/motion.js';
import { copyQuat, type Quat } from '../../math/quaternion.js';
import { copy, zero } from '../../math/vector.js';
import type { Observation, Predictor, Tracker } from '../../types/predictor.js';
import { copyObservation, createObservation } from '../observation.js';

/** What `predictor: false` means. */
export const lastSnapshot: Predictor = {
  name: 'none',
  createTracker(): Tracker {
    const last = createObservation();
    return {
      observe: (observation: Observation): void => copyObservation(last, observation),
      sample(_time: number, out: Motion): void {
        copy(out.position, last.position);
        zero(out.velocity);
      },
      orient: (_time: number, out: Quat): void => void copyQuat(out, last.rotation),
    };
  },
};
