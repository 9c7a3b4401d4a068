import { POSITION, VELOCITY } from '../math/hermite.js';
import type { Motion } from '../math/motion.js';
import { store } from '../math/vector.js';

/** Writes the row of a motion table that starts at `at`. */
export function storeRow(rows: Float64Array, at: number, time: number, { position, velocity }: Motion): void {
  rows[at] = time;
  store(rows, at + POSITION, position);
  store(rows, at + VELOCITY, velocity);
}
