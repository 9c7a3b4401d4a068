import { A_DURATION, A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { A_CAPACITY, createPlayout, type Playout, type PlayoutOptions, type Stamp } from './playout.js';

/** The options of `bucketSync`. Every client needs the same. */
export interface BucketSyncOptions extends PlayoutOptions {
  /** The length of a bucket, in ms. Too low, and most are empty; too high, and the game moves in steps. Default: 40. */
  bucket?: number;
  /**
   * The time from a bucket's end to its playing, in ms. Under the one-way delay, messages are discarded; too high, and
   * the controls feel slow. Default: 100.
   */
  delay?: number;
}

/**
 * Bucket synchronisation, as in MiMaze: the messages made in one slice of time take effect together, everywhere.
 *
 * @example
 * const playout = bucketSync<Stamp & { fires: boolean }>({ bucket: 40, delay: 100 });
 * playout.add({ time: 1010, sender: 'ann', fires: true }, 1070);
 * playout.release(1139); // []
 * playout.release(1140); // Ann's message: its bucket ended at 1040
 */
export function bucketSync<Message extends Stamp = Stamp>(options: BucketSyncOptions = {}): Playout<Message> {
  checkOptions('bucketSync', options, { bucket: A_POSITIVE_NUMBER, delay: A_DURATION, capacity: A_CAPACITY });
  const { bucket = 40, delay = 100, capacity } = options;
  return createPlayout((time) => (Math.floor(time / bucket) + 1) * bucket + delay, delay, capacity);
}
