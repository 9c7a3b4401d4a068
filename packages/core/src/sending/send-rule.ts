import { A_POSITIVE_NUMBER, type Rule } from '../check.js';

/** How far the receiver's model has drifted from the truth. The object is reused. */
export interface Drift {
  /** The present, in ms. */
  readonly time: number;
  /** The time of the last new snapshot, in ms. */
  readonly sentAt: number;
  /** From the model's position to the true one at the same instant. */
  readonly distance: number;
  /** From the model's rotation to the true one, in radians. 0 for states without a rotation. */
  readonly angle: number;
  /** `distance` summed over the time since `sentAt`, in units times seconds. */
  readonly integral: number;
}

/** Decides when a snapshot is worth a packet. One rule can serve any number of senders. */
export interface SendRule {
  /** For messages and reports. */
  readonly name: string;
  /** The longest silence, in ms. The sender keeps to it, whatever `isDue` says. */
  readonly heartbeat: number;
  /** Whether to send the present state. The sender asks in each tick. */
  isDue(drift: Drift): boolean;
}

/** Frame times are sums of fractions, so one that should fall on a limit can fall just short of it. */
export const TIME_SLACK_MS = 1e-3;

export const A_LIMIT: Rule = [
  (value) => value === Infinity || A_POSITIVE_NUMBER[0](value),
  'a number above 0, or Infinity',
];
