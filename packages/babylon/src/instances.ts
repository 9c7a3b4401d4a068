import type { BoundingInfo } from '@babylonjs/core/Culling/boundingInfo.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { EntityId } from '@ghostline/core';
import { demand } from '@ghostline/core/internal/check';
import { bindList, checkList, InstanceWriter, internalsOf, type ListWriter } from '@ghostline/core/internal/instances';
import {
  type BindOptions,
  type Ghosts,
  type InterpolatedGhosts,
  SCENE_INTERNALS,
  type SceneInternals,
} from './ghosts.js';
import { uploadInstances } from './writers.js';

const least = /*@__PURE__*/ new Vector3();
const greatest = /*@__PURE__*/ new Vector3();

/** Babylon's own refresh takes eight corners through every matrix, which costs more than all the rest. */
function fitBounds(mesh: Mesh, bounds: Float64Array): void {
  if (!mesh.rawBoundingInfo) mesh.thinInstanceRefreshBoundingInfo();
  const { center, radius } = (mesh.rawBoundingInfo as BoundingInfo).boundingSphere;
  const reach = bounds[6] * (center.length() + radius);
  least.set(bounds[0] - reach, bounds[1] - reach, bounds[2] - reach);
  greatest.set(bounds[3] + reach, bounds[4] + reach, bounds[5] + reach);
  mesh.getBoundingInfo().reConstruct(least, greatest);
  mesh._updateBoundingInfo();
}

/**
 * Has thin instance `i` of the mesh follow the entity `ids[i]`, in one pass over the buffer on each render. The array
 * is read afresh each time, so change it as entities come and go. An instance with no entity is hidden, and each keeps
 * its scaling. `ghosts.unbind(mesh)` ends it, as does disposing the mesh.
 *
 * @example
 * for (let i = 0; i < 100; i++) cars.thinInstanceAdd(Matrix.Identity());
 * const ids = ['ann', 'bob'];
 * bindInstances(ghosts, ids, cars);
 * ids.push('cat');
 */
export function bindInstances(
  ghosts: Ghosts | InterpolatedGhosts,
  ids: readonly (EntityId | null | undefined)[],
  mesh: Mesh,
  options: Pick<BindOptions, 'rotation'> = {},
): void {
  const [bindings, side] = internalsOf<Node>(ghosts);
  demand(
    !!mesh?._thinInstanceDataStorage?.matrixData && !mesh.isDisposed(),
    'the mesh to bind',
    'a Mesh with thin instances (import Meshes/thinInstanceMesh.js), not disposed',
    mesh?.name ?? mesh,
  );
  checkList(ids, mesh.thinInstanceCount, options);
  const { signOfX, spaces } = (ghosts as InterpolatedGhosts & { [SCENE_INTERNALS]: SceneInternals })[SCENE_INTERNALS];
  const writer = new InstanceWriter(ghosts, ids, options.rotation ?? true, side);
  const write: ListWriter = (): void => {
    const storage = mesh._thinInstanceDataStorage;
    if (!storage.matrixData || !spaces.enter(mesh)) return;
    writer.write(storage.matrixData, storage.instancesCount, signOfX());
    uploadInstances(mesh);
    if (!mesh.doNotSyncBoundingInfo) fitBounds(mesh, writer.bounds);
  };
  bindList(bindings, mesh, write);
  const observer = mesh.onDisposeObservable.add(() => ghosts.unbind(mesh));
  write.release = (): void => void mesh.onDisposeObservable.remove(observer);
}
