import { subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Tracker, TrackerContext } from '../../../types/predictor.js';
import { FEATURES } from '../forecast/features.js';
import { Forecast, writeTerms } from '../forecast/forecast.js';
import { FREE_TERMS, ROUTE_TERMS } from '../forecast/terms.js';
import { LAYERS } from '../network/model.js';
import { intoAxes } from '../state/axes.js';
import { agilityOf, reachOfAcceleration } from '../state/state.js';
import { RouteMemoryTracker } from '../tracker.js';

/** The size of each part of an example. Lengths are in a unit of the example's own, near the size of its miss. */
export const EXAMPLE_PARTS = {
  features: FEATURES,
  freeGuess: 3,
  freeTerms: 3 * (FREE_TERMS - 1),
  routeGuess: 3,
  routeTerms: 3 * (ROUTE_TERMS - 1),
  /** A vector (x, y, z) in the route's axes is `cosines` · (x, y, z) + `sines` · (y, x, z) in the entity's. */
  cosines: 3,
  sines: 3,
  hasRoute: 1,
  /** The least that a forecast can be on each axis. */
  floor: 3,
  truth: 3,
  /** Takes a vector in the entity's axes and the example's unit into the world: a row for each of x, y and z. */
  toWorld: 9,
};

export type Example = Record<keyof typeof EXAMPLE_PARTS, ArrayLike<number>> & { lead: number; unit: number };

export interface ExampleTracker extends Tracker {
  /**
   * The example for one of the three positions of the latest forecast, given where the entity truly was that many ms
   * after its snapshot. Undefined if there is nothing to learn from it.
   */
  example(index: number, truthAfter: (ms: number) => Vec3 | undefined): Example | undefined;
}

const NO_FLOOR = -1e4;

/** The predictor's own tracker, with a network that only shows its features. */
export function createExampleTracker(context: TrackerContext): ExampleTracker {
  const [features, outputs] = [new Float32Array(FEATURES), new Float32Array(LAYERS[LAYERS.length - 1])];
  const forecast = new Forecast({ inputs: features, run: () => outputs });
  const tracker = new RouteMemoryTracker(context, forecast);
  const { latest, stats } = tracker.state;

  function example(index: number, truthAfter: (ms: number) => Vec3 | undefined): Example | undefined {
    const { terms, hasRoute, drop } = forecast;
    const lead = writeTerms(forecast, tracker.state, index);
    const position = lead > 0.005 && latest.speed > 0 && stats.agility > 0 && truthAfter(1000 * lead);
    if (!position) return undefined;
    const { x, y, z } = intoAxes(vec3(), latest.axes, subtract(vec3(), position, latest.position));
    // The moment after a collision must not outweigh all the rest.
    let largest = 0;
    for (let i = 3; i < terms.free.length; i++) largest = Math.max(largest, Math.abs(terms.free[i]));
    const unit = agilityOf(stats) * reachOfAcceleration(lead) + 0.1 * largest;
    const axes = [latest.axes.along, latest.axes.across, latest.axes.above];
    if (!hasRoute) terms.route.fill(0);
    for (const lengths of [terms.free, terms.route]) for (let i = 0; i < lengths.length; i++) lengths[i] /= unit;
    return {
      lead,
      unit,
      features,
      freeGuess: terms.free.subarray(0, 3),
      freeTerms: terms.free.subarray(3),
      routeGuess: terms.route.subarray(0, 3),
      routeTerms: terms.route.subarray(3),
      cosines: [terms.turn.x, terms.turn.x, 1],
      sines: [-terms.turn.y, terms.turn.y, 0],
      hasRoute: [hasRoute ? 1 : 0],
      floor: [NO_FLOOR, NO_FLOOR, Math.max(NO_FLOOR, -drop / unit)],
      truth: [x / unit, y / unit, z / unit],
      toWorld: (['x', 'y', 'z'] as const).flatMap((axis) => axes.map((vector) => vector[axis] * unit)),
    };
  }
  return Object.assign(tracker, { example });
}
