import { isAmount, isObject } from '../rules.js';

/** From the client: a request for a window, or the end of one. A higher `sequence` cancels all that went before. */
export type ClientSignal =
  | {
      /** Asks for a window. */
      kind: 'request';
      /** Rises with each new request, and stays for a repeat. */
      sequence: number;
      /** The ms for which the player will probably do nothing that matters. */
      calm: number;
    }
  | {
      /** Ends the window, or takes back the request. */
      kind: 'wake';
      /** Above that of the request. */
      sequence: number;
    };

/** From the server: the last thing that it sends for `duration` ms. */
export interface Grant {
  /** Tells it from a client's signal. */
  kind: 'grant';
  /** That of the request which it answers. */
  sequence: number;
  /** The length of the window, in ms: 60,000 at most. */
  duration: number;
}

/** No signal can silence a connection for more ms than this. */
export const LONGEST_WINDOW = 60_000;

export const isWindow = (value: unknown): value is number => isAmount(value) && value <= LONGEST_WINDOW;

export const isClientSignal = (value: unknown): value is ClientSignal =>
  isObject(value) &&
  Number.isSafeInteger(value.sequence) &&
  (value.kind === 'wake' || (value.kind === 'request' && isWindow(value.calm)));

export const isGrant = (value: unknown): value is Grant =>
  isObject(value) && value.kind === 'grant' && Number.isSafeInteger(value.sequence) && isWindow(value.duration);
