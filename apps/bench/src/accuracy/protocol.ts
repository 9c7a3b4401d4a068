import type { LinkOptions } from '@ghostline/lab';

/** How one kind of recording is sent. */
export interface Protocol {
  /** One way, in ms. */
  latencies: readonly number[];
  /** The time between snapshots, in ms. */
  interval: number;
  loss: number;
}

export const LAPS: Protocol = { latencies: [50, 150, 250, 1000, 2500], interval: 100, loss: 0.02 };
export const MATCHES: Protocol = { latencies: [50, 150], interval: 50, loss: 0 };

/** How long each entity of a match is drawn before it is scored, in ms. */
export const WARM_UP_MS = 2000;

/** A message takes up to this many ms longer than the latency. */
export const spreadAt = (latency: number): number => 0.2 * latency;

/** The options of a replay. */
export function sendingAt(latency: number, { interval, loss }: Protocol): { link: LinkOptions; interval: number } {
  const jitter = spreadAt(latency) / 2;
  return { link: { latency: latency + jitter, jitter, loss }, interval };
}
