import { A_DURATION, checkOptions } from '../../check.js';
import type { Motion } from '../../math/motion.js';
import type { Quat } from '../../math/quaternion.js';
import { scale } from '../../math/vector.js';
import type { Observation, Predictor, Tracker, TrackerContext } from '../../types/predictor.js';
import { Keyframes } from './keyframes.js';
import { Playhead } from './playhead.js';

export interface InterpolationOptions {
  /**
   * How far behind the draw time to draw, in ms. It must cover latency, jitter and one interval: too low, and
   * entities halt between snapshots. Default: the least that the link has lately needed, adapting as it changes.
   */
  delay?: number;
}

/** A gap of this many intervals is a pause, not a run of losses. */
const PAUSE_INTERVALS = 5;

function createTracker({ history }: TrackerContext, delay: number | undefined): Tracker {
  const keyframes = new Keyframes();
  const playhead = new Playhead();
  const shownTime = (time: number): number => (delay === undefined ? playhead.at(time) : time - delay);
  function orient(time: number, out: Quat): void {
    keyframes.time = shownTime(time);
    keyframes.orient(out);
  }

  const tracker: Tracker = {
    shownTime,
    observe(observation: Observation): void {
      const { time, age, teleport, sent } = observation;
      const { interval } = history;
      const gap = keyframes.newest > -Infinity ? time - keyframes.newest : 0;
      // Only a change of clock takes the newest time backwards.
      if (gap <= 0) keyframes.dropFrom(-Infinity);
      else if (gap > PAUSE_INTERVALS * interval && !teleport && shownTime(time + age) >= time - gap) {
        keyframes.hold(time - interval);
      }
      playhead.observe(time, time + age, interval, gap <= 0);
      const shown = shownTime(time + age);
      keyframes.add(observation, shown);
      keyframes.dropBefore(shown - interval);
      if (sent.rotation) tracker.orient = orient;
    },
    observeLate(observation: Observation): void {
      keyframes.add(observation, shownTime(observation.time + observation.age));
    },
    sample(time: number, out: Motion): void {
      const shown = shownTime(time);
      keyframes.time = shown;
      keyframes.sample(out);
      scale(out.velocity, out.velocity, shownTime(time + 1) - shown);
    },
  };
  return tracker;
}

/** Draws the past, on a curve through the snapshots. It is late by its delay, but never shows what did not happen. */
export function interpolation(options: InterpolationOptions = {}): Predictor {
  checkOptions('interpolation', options, { delay: A_DURATION });
  const { delay } = options;
  return {
    name: 'interpolation',
    convergence: false,
    createTracker: (context: TrackerContext): Tracker => createTracker(context, delay),
  };
}
