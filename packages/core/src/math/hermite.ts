import type { Motion } from './motion.js';

/** A row of a motion table: time (ms), position, velocity (per second). */
export const ROW = 7;
export const POSITION = 1;
export const VELOCITY = 4;

/** The cubic between the rows that start at `a` and `b`, at `time`. */
export function hermite(out: Motion, rows: ArrayLike<number>, a: number, b: number, time: number): void {
  const seconds = (rows[b] - rows[a]) / 1000;
  const u = (time - rows[a]) / (rows[b] - rows[a]);
  const v = 1 - u;
  const rise = u * u * (3 - 2 * u);
  const leave = u * v * v * seconds;
  const arrive = -u * u * v * seconds;
  const riseRate = (6 * u * v) / seconds;
  const leaveRate = v * (1 - 3 * u);
  const arriveRate = u * (3 * u - 2);
  const x = rows[b + 1] - rows[a + 1];
  const y = rows[b + 2] - rows[a + 2];
  const z = rows[b + 3] - rows[a + 3];
  const { position, velocity } = out;
  position.x = rows[a + 1] + x * rise + rows[a + 4] * leave + rows[b + 4] * arrive;
  position.y = rows[a + 2] + y * rise + rows[a + 5] * leave + rows[b + 5] * arrive;
  position.z = rows[a + 3] + z * rise + rows[a + 6] * leave + rows[b + 6] * arrive;
  velocity.x = x * riseRate + rows[a + 4] * leaveRate + rows[b + 4] * arriveRate;
  velocity.y = y * riseRate + rows[a + 5] * leaveRate + rows[b + 5] * arriveRate;
  velocity.z = z * riseRate + rows[a + 6] * leaveRate + rows[b + 6] * arriveRate;
}
