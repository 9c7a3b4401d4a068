import { checkOptions, demand } from '../check.js';
import { type ErrorThresholdOptions, errorThreshold, THRESHOLD_RULES } from './error-threshold.js';
import { A_LIMIT, type Drift, type SendRule } from './send-rule.js';

/** The options of `errorIntegral`. */
export interface ErrorIntegralOptions extends ErrorThresholdOptions {
  /**
   * The largest sum of error over time, in units times seconds: at 1, an error of 0.5 may last 2 s. Too low, and it
   * sends nearly periodically; too high, and a small error stays until the heartbeat.
   */
  integral: number;
}

/**
 * Sends when either the error or its time integral passes a limit, so that a small error cannot last.
 *
 * @example
 * const sender = createSender({ rule: errorIntegral({ distance: 1, integral: 0.5 }) });
 */
export function errorIntegral(options: ErrorIntegralOptions): SendRule {
  checkOptions('errorIntegral', options, { ...THRESHOLD_RULES, integral: A_LIMIT });
  const { integral, ...limits } = options;
  for (const name of ['distance', 'integral'] as const) {
    demand(options[name] !== undefined, `the option "${name}" of errorIntegral`, A_LIMIT[1], options[name]);
  }
  const threshold = errorThreshold(limits);
  return {
    name: 'errorIntegral',
    heartbeat: threshold.heartbeat,
    isDue: (drift: Drift): boolean => threshold.isDue(drift) || drift.integral > integral,
  };
}
