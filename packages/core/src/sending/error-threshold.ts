import { A_POSITIVE_NUMBER, checkOptions, demand, type Rule } from '../check.js';
import { A_LIMIT, type Drift, type SendRule } from './send-rule.js';

/** The options of `errorThreshold`. */
export interface ErrorThresholdOptions {
  /** The largest error in position, in the game's unit. Too low, and every frame is sent; too high, and corrections show. */
  distance: number;
  /** The largest error in rotation, in radians, or Infinity. Default: 3°, as is usual under IEEE 1278.1. */
  angle?: number;
  /** The longest silence, in ms. Too low wastes packets; too high, and a lost one is missed for long. Default: 5,000. */
  heartbeat?: number;
}

export const THRESHOLD_RULES: Record<keyof ErrorThresholdOptions, Rule> = {
  distance: A_LIMIT,
  angle: A_LIMIT,
  heartbeat: A_POSITIVE_NUMBER,
};

/**
 * Sends when the receiver's model errs by more than a limit, in position or in rotation.
 *
 * @example
 * const sender = createSender({ rule: errorThreshold({ distance: 0.5 }) });
 */
export function errorThreshold(options: ErrorThresholdOptions): SendRule {
  checkOptions('errorThreshold', options, THRESHOLD_RULES);
  const { distance, angle = Math.PI / 60, heartbeat = 5000 } = options;
  demand(distance !== undefined, 'the option "distance" of errorThreshold', A_LIMIT[1], distance);
  return {
    name: 'errorThreshold',
    heartbeat,
    isDue: (drift: Drift): boolean => drift.distance > distance || drift.angle > angle,
  };
}
