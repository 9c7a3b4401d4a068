// Snapshot interpolation. `tracker.ts` keeps an entity's snapshots as keyframes, and draws the moment that
// `playhead.ts` chooses, as far back as `adaptive-delay.ts` finds that the link needs. This file offers it to
// `createRemotes` as a predictor; `playback.ts` runs it with no other stage, for `createInterpolator`.
import { A_DURATION, checkOptions } from '../../check.js';
import type { Motion } from '../../math/motion.js';
import type { Quat } from '../../math/quaternion.js';
import type { Observation, Predictor, Tracker, TrackerContext } from '../../types/predictor.js';
import { InterpolationTracker } from './tracker.js';

/** The options of `interpolation`. */
export interface InterpolationOptions {
  /**
   * How far behind the draw time to draw, in ms. It must cover latency, jitter and one interval: too low, and
   * entities halt between snapshots. Default: the least that the link has lately needed, adapting as it changes.
   */
  delay?: number;
}

class PredictorTracker extends InterpolationTracker implements Tracker {
  /** Absent until a rotation is sent, so that the library turns the entity with its path. */
  orient: Tracker['orient'];

  override observe(observation: Observation): void {
    super.observe(observation);
    if (observation.sent.rotation) this.orient = this.#orient;
  }

  shownTime(time: number): number {
    return this.playhead.at(time);
  }

  sample(time: number, out: Motion): void {
    this.playhead.now = time;
    this.draw(out);
  }

  #orient(time: number, out: Quat): void {
    this.keyframes.time = this.playhead.at(time);
    this.keyframes.orient(out);
  }
}

/**
 * Draws the past, on a curve through the snapshots. It is late by its delay, but never shows what did not happen. If
 * no entity is predicted, `createInterpolator` does the same in a far smaller download.
 *
 * @example
 * remotes.configure('referee', { predictor: interpolation() });
 */
export function interpolation(options: InterpolationOptions = {}): Predictor {
  checkOptions('interpolation', options, { delay: A_DURATION });
  const { delay } = options;
  return {
    name: 'interpolation',
    convergence: false,
    createTracker: ({ history }: TrackerContext): Tracker => Object.assign(new PredictorTracker(history), { delay }),
  };
}
