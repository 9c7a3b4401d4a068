import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type {} from '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Pose, Vec3 } from '@ghostline/core';

/** How the snapshots' space lies in the scene's. */
export interface Axes {
  /** −1 if the two differ in handedness. */
  readonly signOfX: number;
  readonly side: Vec3;
}

type Writer = (pose: Pose, axes: Axes) => void;

const HALF_TURN = /*@__PURE__*/ new Quaternion(0, 1, 0, 0);
const position = /*@__PURE__*/ new Vector3();
const quaternion = /*@__PURE__*/ new Quaternion();
const aboutSide = /*@__PURE__*/ new Quaternion();
const scaling = /*@__PURE__*/ new Vector3();
const matrix = /*@__PURE__*/ new Matrix();
const inverse = /*@__PURE__*/ new Matrix();

/** Sets `position` and `quaternion` to the pose as seen from a parent's `world`. False if that is scaled to nothing. */
function localize({ position: p, rotation: q }: Pose, { signOfX, side }: Axes, world?: Matrix): boolean {
  position.set(signOfX * p.x, p.y, p.z);
  quaternion.set(q.x, signOfX * q.y, signOfX * q.z, q.w);
  if (!world) return true;
  const sign = Math.sign(world.determinant());
  if (!sign) return false;
  // A mirrored space, as under a glTF root, must reverse one axis. Left to `decompose`, it would be the up axis.
  // A half turn about `side` and a scaling of −1 reverse that one alone.
  if (sign < 0) quaternion.multiplyInPlace(aboutSide.set(signOfX * side.x, side.y, side.z, 0));
  Matrix.ComposeToRef(scaling.setAll(sign), quaternion, position, matrix);
  matrix.multiplyToRef(world.invertToRef(inverse), matrix).decompose(undefined, quaternion, position);
  // An unevenly scaled space shears the matrix, which leaves the quaternion off unit length.
  quaternion.normalize();
  return true;
}

export function nodeWriter(node: TransformNode, rotation: boolean): Writer {
  return (pose: Pose, axes: Axes): void => {
    if (!localize(pose, axes, node.parent?.computeWorldMatrix(true))) return;
    node.position.copyFrom(position);
    if (rotation) {
      // The root of a glTF model in a left-handed scene has its z negated, and faces forward only with a half turn.
      if (node.scaling.z < 0) quaternion.multiplyInPlace(HALF_TURN);
      // It starts null, and is null again whenever the game assigns `rotation`.
      node.rotationQuaternion = (node.rotationQuaternion ?? new Quaternion()).copyFrom(quaternion);
    }
    // For a frozen world matrix, and for one that was already computed in this frame.
    node.markAsDirty();
  };
}

/** Computing it would otherwise fit the bounds to every instance, each time. The caller fits them once, afterwards. */
export function worldMatrixOf(mesh: Mesh): Matrix {
  const { doNotSyncBoundingInfo } = mesh;
  mesh.doNotSyncBoundingInfo = true;
  const world = mesh.computeWorldMatrix(true);
  mesh.doNotSyncBoundingInfo = doNotSyncBoundingInfo;
  return world;
}

export function instanceWriter(mesh: Mesh, index: number, rotation: boolean, changed: Set<Mesh>): Writer {
  // The mesh keeps the matrix that it is given, for picking, so each instance needs its own.
  const own = new Matrix();
  const ownScaling = new Vector3();
  return (pose: Pose, axes: Axes): void => {
    // The public `thinInstanceGetWorldMatrices` is a cache, which misses a game's writes to its own buffer.
    const { matrixData } = mesh._thinInstanceDataStorage;
    if (!matrixData || !localize(pose, axes, worldMatrixOf(mesh))) return;
    Matrix.FromArrayToRef(matrixData, 16 * index, own);
    if (rotation) {
      own.decompose(scaling);
      // The buffer is single precision. Taking its scaling afresh each frame would let the rounding add up.
      if (!scaling.equalsWithEpsilon(ownScaling, 1e-6 * scaling.length())) ownScaling.copyFrom(scaling);
      Matrix.ComposeToRef(ownScaling, quaternion, position, own);
    } else own.setTranslation(position);
    mesh.thinInstanceSetMatrixAt(index, own, false);
    changed.add(mesh);
  };
}

export function uploadInstances(mesh: Mesh): void {
  const { matrixBuffer, matrixData, instancesCount } = mesh._thinInstanceDataStorage;
  // A buffer is static by default, and then ignores updates.
  if (!matrixBuffer?.isUpdatable()) {
    mesh.thinInstanceSetBuffer('matrix', matrixData, 16, false);
    mesh.thinInstanceCount = instancesCount;
  }
  mesh.thinInstanceBufferUpdated('matrix');
}

/** Sends a mesh's instances to the GPU and fits its bounds to them: once a frame, however many have moved. */
export function refreshInstances(mesh: Mesh): void {
  uploadInstances(mesh);
  if (!mesh.doNotSyncBoundingInfo) mesh.thinInstanceRefreshBoundingInfo();
}
