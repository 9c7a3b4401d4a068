// Guides are asked, and answer, through these arrays: V8 allocates for each fraction that is passed to a function.
import { vec3 } from '../../math/vector.js';
import { anyPerpendicular, normal } from './present.js';

/** A row of a motion table, with its time in seconds after the snapshot. */
export const enum Probe {
  Time,
  X,
  Y,
  Z,
  Vx,
  Vy,
  Vz,
  Speed,
  /** After a replay: the distance covered since the snapshot. */
  Covered,
}

export const probe = new Float64Array(9);
/** Unit vectors along the probe's path, across it, and out of its plane. */
export const frame = new Float64Array(9);

const along = vec3();
const across = vec3();

/** Lines the frame up with a velocity, by default the probe's, and gives the probe that speed. */
export function alignFrame(from = probe, at: number = Probe.Vx): void {
  const speed = Math.sqrt(from[at] ** 2 + from[at + 1] ** 2 + from[at + 2] ** 2);
  const k = speed > 1e-150 ? 1 / speed : 0;
  const x = from[at] * k;
  const y = from[at + 1] * k;
  const z = from[at + 2] * k;
  let i = normal.y * z - normal.z * y;
  let j = normal.z * x - normal.x * z;
  let l = normal.x * y - normal.y * x;
  let size = Math.sqrt(i * i + j * j + l * l);
  if (size < 1e-6) {
    along.x = x;
    along.y = y;
    along.z = z;
    anyPerpendicular(across, along);
    ({ x: i, y: j, z: l } = across);
    size = 1;
  }
  const unit = 1 / size;
  i *= unit;
  j *= unit;
  l *= unit;
  probe[Probe.Speed] = speed;
  frame[0] = x;
  frame[1] = y;
  frame[2] = z;
  frame[3] = i;
  frame[4] = j;
  frame[5] = l;
  frame[6] = y * l - z * j;
  frame[7] = z * i - x * l;
  frame[8] = x * j - y * i;
}

/** Writes the parts of the vector at `from[at]` along each of the `axes` to `to[into…]`. */
export function resolve(axes: Float64Array, from: Float64Array, at: number, to: Float64Array, into: number): void {
  const x = from[at];
  const y = from[at + 1];
  const z = from[at + 2];
  to[into] = x * axes[0] + y * axes[1] + z * axes[2];
  to[into + 1] = x * axes[3] + y * axes[4] + z * axes[5];
  to[into + 2] = x * axes[6] + y * axes[7] + z * axes[8];
}
