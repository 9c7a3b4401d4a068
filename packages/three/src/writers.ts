import type { Pose, Vec3 } from '@ghostline/core';
import type { PoseWriter } from '@ghostline/core/adapter';
import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Sphere, Vector3 } from 'three';

const _position = /*@__PURE__*/ new Vector3();
const _quaternion = /*@__PURE__*/ new Quaternion();
const _halfTurn = /*@__PURE__*/ new Quaternion();
const _scale = /*@__PURE__*/ new Vector3();
const _matrix = /*@__PURE__*/ new Matrix4();
const _world = /*@__PURE__*/ new Matrix4();
const _sphere = /*@__PURE__*/ new Sphere();

/**
 * The world matrix that the next render will give the object. `updateWorldMatrix` would miss a matrix set by hand,
 * and clear the flag that the object's static children wait for.
 */
export function worldMatrixOf(object: Object3D): Matrix4 {
  _world.identity();
  for (let link: Object3D | null = object; link; link = link.parent) {
    if (!link.matrixWorldAutoUpdate) return _world.premultiply(link.matrixWorld);
    if (link.matrixAutoUpdate) link.updateMatrix();
    _world.premultiply(link.matrix);
  }
  return _world;
}

/** Sets `_position` and `_quaternion` to the pose as seen from `space`. False if that is scaled to nothing. */
function localize({ position, rotation }: Pose, space: Object3D | null, side: Vec3): boolean {
  _position.copy(position);
  _quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  if (!space) return true;
  const world = worldMatrixOf(space);
  const sign = Math.sign(world.determinant());
  if (!sign) return false;
  // A mirrored space must reverse one axis. A half turn about `side` and a scale of −1 reverse that one alone.
  if (sign < 0) _quaternion.multiply(_halfTurn.set(side.x, side.y, side.z, 0));
  _matrix.compose(_position, _quaternion, _scale.setScalar(sign));
  _matrix.premultiply(world.invert()).decompose(_position, _quaternion, _scale);
  // An unevenly scaled space shears the matrix, which leaves the quaternion off unit length.
  _quaternion.normalize();
  return true;
}

export function objectWriter(object: Object3D, rotation: boolean, side: Vec3): PoseWriter {
  return (pose: Pose): void => {
    if (!localize(pose, object.parent, side)) return;
    object.position.copy(_position);
    if (rotation) object.quaternion.copy(_quaternion);
    if (!object.matrixAutoUpdate) object.updateMatrix();
  };
}

export function instanceWriter(mesh: InstancedMesh, index: number, rotation: boolean, side: Vec3): PoseWriter {
  const scale = new Vector3();
  return (pose: Pose): void => {
    if (!localize(pose, mesh, side)) return;
    mesh.getMatrixAt(index, _matrix);
    if (rotation) {
      // The matrix is single precision. Taking its scale afresh each frame would let the rounding add up.
      if (_scale.setFromMatrixScale(_matrix).distanceTo(scale) > 1e-6 * scale.length()) scale.copy(_scale);
      _matrix.compose(_position, _quaternion, scale);
    } else _matrix.setPosition(_position);
    mesh.setMatrixAt(index, _matrix);
    mesh.instanceMatrix.needsUpdate = true;

    // Three computes these bounds once, and would cull or fail to pick an instance that left them.
    const { boundingSphere } = mesh.geometry;
    if (boundingSphere) mesh.boundingSphere?.union(_sphere.copy(boundingSphere).applyMatrix4(_matrix));
    else mesh.boundingSphere = null;
    mesh.boundingBox = null;
  };
}
