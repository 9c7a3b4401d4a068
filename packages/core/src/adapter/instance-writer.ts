import type { Vec3 } from '../math/vector.js';
import type { EntityId, Remotes } from '../remotes/types.js';
import { LocalSpace } from './local-space.js';

export type IdList = readonly (EntityId | null | undefined)[];

/** Hides an instance. Unlike zero it can be undone, exactly, so the buffer alone remembers each scale. */
const SHRINK = 2 ** -80;
/** This element of a matrix is 0, or `SHRINK` while hidden, which tells that from a tiny scale of the game's own. */
const MARK = 3;

function setHidden(matrices: Float32Array, at: number, isHidden: boolean): void {
  for (let i = at; i < at + 11; i++) matrices[i] *= isHidden ? SHRINK : 1 / SHRINK;
  matrices[at + MARK] = isHidden ? SHRINK : 0;
}

/** Writes the poses of a list of entities into a buffer of matrices, which Three.js and Babylon.js lay out alike. */
export class InstanceWriter {
  readonly space: LocalSpace;
  /** Of the instances that `write` last showed: the least x, y and z, the greatest, and the greatest scale or 0. */
  readonly bounds = new Float64Array(7);
  /** The matrices are single precision. Taking their scales afresh each frame would let the rounding add up. */
  private scales = new Float64Array(0);

  constructor(
    private readonly remotes: Pick<Remotes, 'pose'>,
    private readonly ids: IdList,
    private readonly rotation: boolean,
    side: Readonly<Vec3>,
  ) {
    this.space = new LocalSpace(side);
  }

  /** Call `space.enter` first. */
  write(m: Float32Array, count: number): void {
    if (this.scales.length < 3 * count) this.scales = new Float64Array(m.length / 4);
    const { remotes, ids, space, scales, bounds } = this;
    const local = space.pose;
    bounds.fill(Infinity, 0, 3).fill(-Infinity, 3, 6).fill(0, 6);
    for (let i = 0; i < count; i++) {
      const at = 16 * i;
      const id = i < ids.length ? ids[i] : undefined;
      const pose = id === undefined || id === null ? undefined : remotes.pose(id);
      const isHidden = m[at + MARK] === SHRINK;
      if (isHidden !== !pose) setHidden(m, at, !pose);
      if (!pose) continue;

      space.localize(pose);
      for (let axis = 0; axis < 3; axis++) {
        const column = at + 4 * axis;
        const squared = m[column] * m[column] + m[column + 1] * m[column + 1] + m[column + 2] * m[column + 2];
        const kept = scales[3 * i + axis];
        if (!(Math.abs(squared - kept * kept) <= 2e-6 * squared)) scales[3 * i + axis] = Math.sqrt(squared);
        if (scales[3 * i + axis] > bounds[6]) bounds[6] = scales[3 * i + axis];
        const place = local[axis];
        m[at + 12 + axis] = place;
        if (place < bounds[axis]) bounds[axis] = place;
        if (place > bounds[3 + axis]) bounds[3 + axis] = place;
      }
      m[at + 15] = 1;
      if (this.rotation) this.turn(m, i);
    }
    if (bounds[6] === 0) bounds.fill(0);
  }

  private turn(m: Float32Array, i: number): void {
    const { pose } = this.space;
    const at = 16 * i;
    const x = pose[3];
    const y = pose[4];
    const z = pose[5];
    const w = pose[6];
    const sx = 2 * this.scales[3 * i];
    const sy = 2 * this.scales[3 * i + 1];
    const sz = 2 * this.scales[3 * i + 2];
    m[at] = sx * (0.5 - y * y - z * z);
    m[at + 1] = sx * (x * y + w * z);
    m[at + 2] = sx * (x * z - w * y);
    m[at + 4] = sy * (x * y - w * z);
    m[at + 5] = sy * (0.5 - x * x - z * z);
    m[at + 6] = sy * (y * z + w * x);
    m[at + 8] = sz * (x * z + w * y);
    m[at + 9] = sz * (y * z - w * x);
    m[at + 10] = sz * (0.5 - x * x - y * y);
  }
}
