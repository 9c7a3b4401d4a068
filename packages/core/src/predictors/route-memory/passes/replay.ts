import type { Motion } from '../../../math/motion.js';
import { vec3 } from '../../../math/vector.js';
import { ODOMETER, SAMPLE } from '../store/index.js';

/** A trail's samples, played from some moment on. */
export interface Replay {
  rows: number[];
  /** How many of the samples count: two or more. */
  count: number;
  /** The time on the trail at which the replay starts, in ms, and a sample near it. */
  match: number;
  index: number;
  /** The usual ms between samples. */
  spacing: number;
  /** How many times faster than it was driven it is played. */
  pace: number;
  /** Its share in a mean. */
  weight: number;
}

export interface TrailPoint extends Motion {
  odometer: number;
}

export const trailPoint = (): TrailPoint => ({ position: vec3(), velocity: vec3(), odometer: 0.5 });

export function clearPoint(point: TrailPoint): TrailPoint {
  const { position: p, velocity: v } = point;
  p.x = p.y = p.z = v.x = v.y = v.z = point.odometer = 0;
  return point;
}

/**
 * Adds the replay's weight times its point after that many seconds to `sum`, and returns the sample before that point.
 * Past its ends, a trail goes straight on. The predictor spends more time here than anywhere, so it is written out.
 */
export function addReplay(sum: TrailPoint, replay: Replay, seconds: number): number {
  const { rows, count, pace, weight } = replay;
  const time = replay.match + seconds * 1000 * pace;
  let index = Math.max(0, Math.min(replay.index + 0.5 + (time - replay.match) / replay.spacing, count - 2)) | 0;
  while (index > 0 && rows[index * SAMPLE] > time) index--;
  while (index < count - 2 && rows[(index + 1) * SAMPLE] <= time) index++;
  const a = index * SAMPLE;
  const b = a + SAMPLE;
  const span = (rows[b] - rows[a]) * 0.001;
  const share = ((time - rows[a]) * 0.001) / span;
  const u = Math.max(0, Math.min(share, 1));
  const v = 1 - u;
  // Hermite's cubic, as weights of the chord and of the velocities at its two ends.
  const rise = u * u * (3 - 2 * u);
  const leave = (u * v * v + Math.min(0, share)) * span;
  const arrive = (Math.max(0, share - 1) - u * u * v) * span;
  const riseRate = (6 * u * v) / span;
  const leaveRate = v * (1 - 3 * u);
  const arriveRate = u * (3 * u - 2);
  const x = rows[b + 1] - rows[a + 1];
  const y = rows[b + 2] - rows[a + 2];
  const z = rows[b + 3] - rows[a + 3];
  const { position, velocity } = sum;
  position.x += weight * (rows[a + 1] + x * rise + rows[a + 4] * leave + rows[b + 4] * arrive);
  position.y += weight * (rows[a + 2] + y * rise + rows[a + 5] * leave + rows[b + 5] * arrive);
  position.z += weight * (rows[a + 3] + z * rise + rows[a + 6] * leave + rows[b + 6] * arrive);
  velocity.x += weight * pace * (x * riseRate + rows[a + 4] * leaveRate + rows[b + 4] * arriveRate);
  velocity.y += weight * pace * (y * riseRate + rows[a + 5] * leaveRate + rows[b + 5] * arriveRate);
  velocity.z += weight * pace * (z * riseRate + rows[a + 6] * leaveRate + rows[b + 6] * arriveRate);
  sum.odometer += weight * (rows[a + ODOMETER] + (rows[b + ODOMETER] - rows[a + ODOMETER]) * share);
  return index;
}
