import { A_DURATION, checkOptions } from '../check.js';
import { A_CAPACITY, createPlayout, type Playout, type PlayoutOptions, type Stamp } from './playout.js';

/** The options of `deltaCausality`. */
export interface DeltaCausalityOptions extends PlayoutOptions {
  /**
   * Δ: the time from making a message to its taking effect, in ms. Under the one-way delay, messages are discarded;
   * too high, and the controls feel slow. Every client needs the same. Default: 150.
   */
  delta?: number;
}

/**
 * Δ-causality: a message made at t takes effect at t + Δ on every client, its sender's too, or not at all.
 *
 * @example
 * const playout = deltaCausality<Stamp & { fires: boolean }>({ delta: 150 });
 * playout.add({ time: 1000, sender: 'ann', fires: true }, 1090); // 'accepted'
 * playout.add({ time: 1000, sender: 'bob', fires: true }, 1151); // 'late'
 * playout.release(1150); // Ann's message
 */
export function deltaCausality<Message extends Stamp = Stamp>(options: DeltaCausalityOptions = {}): Playout<Message> {
  checkOptions('deltaCausality', options, { delta: A_DURATION, capacity: A_CAPACITY });
  const { delta = 150, capacity } = options;
  return createPlayout((time) => time + delta, delta, capacity);
}
