import { type BallisticOptions, ballistic } from './predictors/ballistic.js';
import { routeMemory } from './predictors/route-memory/route-memory.js';
import type { EntityOptions } from './types/options.js';

/** The defaults, spelled out: for whatever steers, and points where it goes. */
export const vehicle = (): EntityOptions => ({ predictor: routeMemory(), sendsOnChange: false, faceTravel: true });

/** For walkers, who stop and turn on the spot, and whose games often send nothing while they stand. */
export const character = (): EntityOptions => ({
  predictor: routeMemory(),
  sendsOnChange: true,
  faceTravel: false,
});

/** For things in free flight. They teach the route memory nothing. */
export const projectile = (options?: BallisticOptions): EntityOptions => ({
  predictor: ballistic(options),
  sendsOnChange: false,
  faceTravel: true,
});
