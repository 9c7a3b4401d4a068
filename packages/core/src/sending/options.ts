import { A_POSITIVE_NUMBER, isObject, type Rule } from '../check.js';
import type { Codec } from '../codec/codec.js';
import { WORLD_RULES } from '../remotes/options.js';
import { entityRules } from '../remotes/prediction/options.js';
import type { RemotesOptions } from '../types/options.js';
import type { SendRule } from './send-rule.js';

/** The options that shape the receiver's model. Give both sides the same. */
type ModelOptions = Pick<RemotesOptions, 'course' | 'up' | 'forward' | 'wrap' | 'horizon' | 'onWarning'>;

/** The options of `createSender`. */
export interface SenderOptions extends ModelOptions {
  /** When to send. Default: `periodic()`. */
  rule?: SendRule;
  /** The receiver's predictor. Default: `straightLine()`. */
  predictor?: RemotesOptions['predictor'];
  /** The codec that will carry the snapshots, so that the sender's model sees the same rounding as the receiver's. */
  codec?: Codec;
  /**
   * How many times the last snapshot is sent again, unless it is acknowledged or replaced. Use Infinity with
   * `acknowledge`, 1 or 2 with no way back, and 0 over a WebSocket, which loses nothing. Default: 0.
   */
  resends?: number;
  /** The wait before each resend, in ms. Under the round trip, some are needless; too high, and a loss shows. Default: 200. */
  resendAfter?: number;
}

export const senderRules = (): Record<keyof SenderOptions, Rule> => ({
  rule: [
    (value) => isObject(value) && typeof value.isDue === 'function' && A_POSITIVE_NUMBER[0](value.heartbeat),
    'a send rule like errorThreshold({ distance: 1 })',
  ],
  predictor: entityRules().predictor,
  codec: [(value) => isObject(value) && typeof value.encode === 'function', 'a codec from createCodec()'],
  resends: [
    (value) => value === Infinity || (Number.isInteger(value) && Number(value) >= 0),
    'a whole number, 0 or more, or Infinity',
  ],
  resendAfter: A_POSITIVE_NUMBER,
  course: entityRules().course,
  up: WORLD_RULES.up,
  forward: WORLD_RULES.forward,
  wrap: WORLD_RULES.wrap,
  horizon: entityRules().horizon,
  onWarning: WORLD_RULES.onWarning,
});
