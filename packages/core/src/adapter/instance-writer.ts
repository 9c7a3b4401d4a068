import type { Vec3 } from '../math/vector.js';
import type { EntityId, Remotes } from '../types/remotes.js';
import { local, localize, placeInstance } from './local-space.js';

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
  /** Of the instances that `write` last showed: the least x, y and z, the greatest, and the greatest scale or 0. */
  readonly bounds = new Float64Array(7);
  private scales = new Float64Array(0);

  constructor(
    private readonly remotes: Pick<Remotes, 'pose'>,
    private readonly ids: IdList,
    private readonly rotation: boolean,
    private readonly side: Readonly<Vec3>,
  ) {}

  /** Call `enterSpace` with the mesh's world matrix first. */
  write(m: Float32Array, count: number, signOfX: number): void {
    if (this.scales.length < 3 * count) this.scales = new Float64Array(m.length / 4);
    const { remotes, ids, rotation, side, scales, bounds } = this;
    bounds.fill(Infinity, 0, 3).fill(-Infinity, 3, 6).fill(0, 6);
    for (let i = 0; i < count; i++) {
      const at = 16 * i;
      const id = i < ids.length ? ids[i] : undefined;
      const pose = id === undefined || id === null ? undefined : remotes.pose(id);
      const isHidden = m[at + MARK] === SHRINK;
      if (isHidden !== !pose) setHidden(m, at, !pose);
      if (!pose) continue;
      localize(pose, side, signOfX);
      placeInstance(m, at, scales, 3 * i, rotation);
      for (let axis = 0; axis < 3; axis++) {
        if (local[axis] < bounds[axis]) bounds[axis] = local[axis];
        if (local[axis] > bounds[3 + axis]) bounds[3 + axis] = local[axis];
        if (scales[3 * i + axis] > bounds[6]) bounds[6] = scales[3 * i + axis];
      }
    }
    if (bounds[6] === 0) bounds.fill(0);
  }
}
