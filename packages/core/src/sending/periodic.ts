import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { type Drift, type SendRule, TIME_SLACK_MS } from './send-rule.js';

/** The options of `periodic`. */
export interface PeriodicOptions {
  /** The time between snapshots, in ms. Too low wastes bandwidth; too high, and corrections grow. Default: 100. */
  interval?: number;
}

/**
 * Sends once in each interval of the clock, so the rate holds at any frame rate and entities fall due together.
 *
 * @example
 * const sender = createSender({ rule: periodic({ interval: 50 }) });
 */
export function periodic(options: PeriodicOptions = {}): SendRule {
  checkOptions('periodic', options, { interval: A_POSITIVE_NUMBER });
  const { interval = 100 } = options;
  const slotOf = (time: number): number => Math.floor((time + TIME_SLACK_MS) / interval);
  return {
    name: 'periodic',
    heartbeat: interval,
    isDue: ({ time, sentAt }: Drift): boolean => slotOf(time) > slotOf(sentAt),
  };
}
