import type { Vec3 } from '@ghostline/core';
import type { Collide, CollideOptions } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import { createCollide, raySweep } from '@ghostline/core/internal/collide';
import {
  type InstancedMesh,
  type Intersection,
  Matrix3,
  Matrix4,
  type Mesh,
  type Object3D,
  Raycaster,
  Vector3,
} from 'three';

/**
 * Makes the option `collide` from a level: every mesh in or under these objects, visible or not, where it was last
 * rendered. The body is an ellipsoid. An array is read on each use, so the level can change.
 *
 * @example
 * ghosts.configure({ collide: collideWithMeshes(level, { size: 1, bounce: 0.6 }) });
 */
export function collideWithMeshes(level: Object3D | readonly Object3D[], options: CollideOptions): Collide {
  const roots = (Array.isArray(level) ? level : [level]) as readonly Object3D[];
  for (const root of roots) {
    demand(root?.isObject3D === true, 'the level of collideWithMeshes', 'an Object3D, or an array of them', root);
    // A snapshot may come before the first render, and a level that is only for collisions is never rendered.
    root.updateWorldMatrix(true, true);
  }
  const raycaster = new Raycaster();
  const hits: Intersection[] = [];
  const [matrix, normalMatrix, faceNormal] = [new Matrix4(), new Matrix3(), new Vector3()];

  // Not `intersectObjects`, which also hits lines and points, throws on a sprite, and misses other layers.
  function castAt(object: Object3D): void {
    if ((object as Mesh).isMesh && !('isLineSegments2' in object)) object.raycast(raycaster, hits);
  }

  function cast(origin: Vec3, direction: Vec3, far: number, normal: Vec3): number {
    raycaster.ray.origin.copy(origin);
    raycaster.ray.direction.copy(direction);
    raycaster.far = far;
    for (const root of roots) root.traverse(castAt);
    let nearest: Intersection | undefined;
    for (const hit of hits) if (!nearest || hit.distance < nearest.distance) nearest = hit;
    hits.length = 0;
    if (!nearest?.face) return Infinity;

    // A face's normal is in the space of its geometry.
    const { object, face, distance } = nearest;
    const instance = nearest.instanceId ?? nearest.batchId;
    if (instance === undefined) matrix.identity();
    else (object as InstancedMesh).getMatrixAt(instance, matrix);
    normalMatrix.getNormalMatrix(matrix.premultiply(object.matrixWorld));
    faceNormal.copy(face.normal).applyMatrix3(normalMatrix);
    normal.x = faceNormal.x;
    normal.y = faceNormal.y;
    normal.z = faceNormal.z;
    return distance;
  }

  return createCollide('collideWithMeshes', 3, raySweep(cast), options);
}
