import type { EntityId } from '@ghostline/core';
import { demand } from '@ghostline/core/internal/check';
import { bindList, checkList, enterSpace, InstanceWriter, internalsOf } from '@ghostline/core/internal/instances';
import { type InstancedMesh, type Object3D, Sphere } from 'three';
import type { BindOptions, Ghosts, InterpolatedGhosts } from './ghosts.js';
import { worldMatrixOf } from './writers.js';

/** Three computes a mesh's bounds once, and would cull or fail to pick an instance that left them. */
function fitBounds(mesh: InstancedMesh, bounds: Float64Array): void {
  if (!mesh.geometry.boundingSphere) mesh.geometry.computeBoundingSphere();
  const { center: c, radius } = mesh.geometry.boundingSphere as Sphere;
  const reach = bounds[6] * (Math.sqrt(c.x * c.x + c.y * c.y + c.z * c.z) + radius);
  const x = (bounds[3] - bounds[0]) / 2;
  const y = (bounds[4] - bounds[1]) / 2;
  const z = (bounds[5] - bounds[2]) / 2;
  mesh.boundingSphere ??= new Sphere();
  mesh.boundingSphere.center.set(bounds[0] + x, bounds[1] + y, bounds[2] + z);
  mesh.boundingSphere.radius = Math.sqrt(x * x + y * y + z * z) + reach;
  mesh.boundingBox = null;
}

/**
 * Has instance `i` of the mesh follow the entity `ids[i]`, in one pass over the buffer on each `update`. The array is
 * read afresh each time, so change it as entities come and go. An instance with no entity is hidden, and each keeps its
 * scale. `ghosts.unbind(mesh)` ends it.
 *
 * @example
 * const ids = ['ann', 'bob'];
 * bindInstances(ghosts, ids, new THREE.InstancedMesh(geometry, material, 100));
 * ids.push('cat');
 */
export function bindInstances(
  ghosts: Ghosts | InterpolatedGhosts,
  ids: readonly (EntityId | null | undefined)[],
  mesh: InstancedMesh,
  options: Pick<BindOptions, 'rotation'> = {},
): void {
  const [bindings, side] = internalsOf<Object3D>(ghosts);
  demand(mesh?.isInstancedMesh === true, 'the mesh to bind', 'an InstancedMesh', mesh);
  checkList(ids, mesh.instanceMatrix.count, options);
  const writer = new InstanceWriter(ghosts, ids, options.rotation ?? true, side);
  bindList(bindings, mesh, (): void => {
    if (!enterSpace(worldMatrixOf(mesh).elements)) return;
    const { instanceMatrix } = mesh;
    writer.write(instanceMatrix.array as Float32Array, Math.min(mesh.count, instanceMatrix.count), 1);
    instanceMatrix.needsUpdate = true;
    fitBounds(mesh, writer.bounds);
  });
}
