// The default predictor. Geometry offers several guesses at the next move, and a small network mixes them.
// `tracker.ts` runs these stages for each snapshot, and a frame only evaluates the last:
//
//   state/       measures the entity: its motion, running means of that, which way is up, and the floors under it
//   store/       records its snapshots, in a memory that all entities share
//   passes/      finds earlier runs through the same place, and averages them into a route
//   course/      plans such a run on a course, until real ones are known
//   forecast/    turns state and route into three future positions, with the coefficients that network/ gives
//   trajectory/  joins those into a curve
//
// `training/` turns the same forecasts into examples, from which the network's weights are fitted.
import { checkOptions, demand, isObject } from '../../check.js';
import { adaptive } from '../../convergence/adaptive.js';
import type { Predictor, Tracker, TrackerContext } from '../../types/predictor.js';
import { Forecast } from './forecast/forecast.js';
import { decodeWeights, readModel, type SavedModel } from './network/model.js';
import { createNetwork } from './network/network.js';
import { SHIPPED_WEIGHTS } from './network/shipped-weights.js';
import { RouteMemoryTracker } from './tracker.js';

/** The options of `routeMemory`. */
export interface RouteMemoryOptions {
  /** A model from `ghostline train`, as data or as JSON text. Default: the one trained on simulated motion. */
  model?: SavedModel | string;
}

/** One for all, so that an entity keeps its smoothing when it is given another preset. */
const CONVERGENCE = /* @__PURE__ */ adaptive();

const forecastWith = (weights: string): Forecast => new Forecast(createNetwork(decodeWeights(weights)));

/** Made when first needed, and shared, as each preset makes a predictor. It keeps nothing from one call to the next. */
let shipped: Forecast | undefined;

/**
 * The default predictor. It knows how players, cars and balls move, replays the routes that they have taken, and
 * follows a course if it has one.
 *
 * @example
 * const model = await (await fetch('/model.json')).text();
 * const remotes = createRemotes({ predictor: routeMemory({ model }) });
 */
export function routeMemory(options: RouteMemoryOptions = {}): Predictor {
  const capacity = isObject(options) ? options.capacity : undefined;
  demand(capacity === undefined, 'the capacity of routeMemory', 'given to createRoutes', capacity);
  checkOptions('routeMemory', options, { model: [() => true, ''] });
  const own = options.model === undefined ? undefined : forecastWith(readModel(options.model));
  return {
    name: 'routeMemory',
    convergence: CONVERGENCE,
    createTracker(context: TrackerContext): Tracker {
      if (own) return new RouteMemoryTracker(context, own);
      shipped ??= forecastWith(SHIPPED_WEIGHTS);
      return new RouteMemoryTracker(context, shipped);
    },
  };
}
