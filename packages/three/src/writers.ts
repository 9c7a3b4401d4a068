import type { Pose, Vec3 } from '@ghostline/core';
import type { PoseWriter } from '@ghostline/core/adapter';
import { enterSpace, keepPivot, local, localize, placeInstance } from '@ghostline/core/internal/instances';
import { type InstancedMesh, Matrix4, type Object3D, type Sphere } from 'three';

const _world = /*@__PURE__*/ new Matrix4();

/**
 * The world matrix that the next render will give the object. `updateWorldMatrix` would miss a matrix set by hand,
 * and clear the flag that the object's static children wait for.
 */
export function worldMatrixOf(object: Object3D | null): Matrix4 {
  _world.identity();
  for (let link = object; link; link = link.parent) {
    if (!link.matrixWorldAutoUpdate) return _world.premultiply(link.matrixWorld);
    if (link.matrixAutoUpdate) link.updateMatrix();
    _world.premultiply(link.matrix);
  }
  return _world;
}

export function objectWriter(object: Object3D, rotation: boolean, side: Vec3): PoseWriter {
  return (pose: Pose): void => {
    const parentWorld = worldMatrixOf(object.parent);
    if (!enterSpace(parentWorld.elements)) return;
    localize(pose, side, 1);
    // Older releases of Three.js have no pivot.
    const { pivot } = object as { pivot?: Vec3 | null };
    if (pivot) keepPivot(pivot);
    object.position.fromArray(local);
    if (rotation) object.quaternion.fromArray(local, 3);
    if (!object.matrixAutoUpdate || !object.matrixWorldAutoUpdate) object.updateMatrix();
    if (!object.matrixWorldAutoUpdate) object.matrixWorld.multiplyMatrices(parentWorld, object.matrix);
  };
}

/** Makes a mesh's sphere hold the instance at `local`, however its geometry is turned. */
function grow(sphere: Sphere, { center: c, radius }: Sphere, scale: Float64Array): void {
  const reach = Math.max(scale[0], scale[1], scale[2]) * (Math.sqrt(c.x ** 2 + c.y ** 2 + c.z ** 2) + radius);
  const { x, y, z } = sphere.center;
  const distance = Math.sqrt((local[0] - x) ** 2 + (local[1] - y) ** 2 + (local[2] - z) ** 2);
  sphere.radius = Math.max(sphere.radius, distance + reach);
}

export function instanceWriter(mesh: InstancedMesh, index: number, rotation: boolean, side: Vec3): PoseWriter {
  const scale = new Float64Array(3);
  return (pose: Pose): void => {
    if (!enterSpace(worldMatrixOf(mesh).elements)) return;
    localize(pose, side, 1);
    placeInstance(mesh.instanceMatrix.array as Float32Array, 16 * index, scale, 0, rotation);
    mesh.instanceMatrix.needsUpdate = true;

    // Three computes these bounds once, and would cull or fail to pick an instance that left them.
    const { boundingSphere } = mesh.geometry;
    if (boundingSphere && mesh.boundingSphere) grow(mesh.boundingSphere, boundingSphere, scale);
    else mesh.boundingSphere = null;
    mesh.boundingBox = null;
  };
}
