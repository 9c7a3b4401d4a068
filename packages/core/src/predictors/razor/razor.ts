// Razor draws a car on the racing line, and predicts only how far along it the car is:
//
//   snapshot -> projected onto the line -> a simulation at its speed -> cross-faded with earlier ones -> a point
//
// `line-tracker.ts` runs these steps on a line from `racing-line.ts`, with the cross-fade in `fade.ts`, and turns the
// car with the controller in `steering.ts`. With no course, `free-tracker.ts` fades straight lines through space
// instead. Both count time from the last arrival (`arrivals.ts`).
import { exponential } from '../../convergence/exponential.js';
import type { Predictor, Tracker, TrackerContext } from '../../types/predictor.js';
import { FreeTracker } from './free-tracker.js';
import { LineTracker } from './line-tracker.js';
import { type RazorOptions, readRazorOptions } from './options.js';
import { racingLineOf } from './racing-line.js';

/** The fades leave no jump to hide, so the convergence acts only when a car was stale or its options change. */
const CORRECTION_MS = 300;

/**
 * Prediction along the racing line, after de Carpentier and Bidarra. It needs snapshots at a steady rate.
 *
 * @example
 * const remotes = createRemotes({ course, predictor: razor({ fade: 'two-way' }) });
 */
export function razor(options: RazorOptions = {}): Predictor {
  const settings = readRazorOptions(options);
  const { line, fade } = settings;
  return {
    name: 'razor',
    convergence: exponential({ response: CORRECTION_MS }),
    createTracker(context: TrackerContext): Tracker {
      const course = typeof line === 'string' ? context.course : line;
      if (!course) return new FreeTracker(fade, context.history);
      return new LineTracker(racingLineOf(course, line === 'ideal'), settings, context);
    },
  };
}
