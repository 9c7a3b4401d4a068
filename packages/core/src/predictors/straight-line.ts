import { vec3 } from '../math/vector.js';
import type { Predictor, Tracker } from '../types/predictor.js';
import { trackParabola } from './ballistic.js';

/**
 * Extrapolation at constant velocity: the dead reckoning that most games use.
 *
 * @example
 * const remotes = createRemotes({ predictor: straightLine() });
 */
export function straightLine(): Predictor {
  const none = vec3();
  return { name: 'straightLine', createTracker: (): Tracker => trackParabola(() => none) };
}
