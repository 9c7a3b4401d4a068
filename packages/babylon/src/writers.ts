import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type {} from '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Pose, Vec3 } from '@ghostline/core';
import { keepPivot, local, localize, placeInstance } from '@ghostline/core/internal/instances';
import type { Spaces } from './spaces.js';

interface Writer {
  /** `signOfX` is −1 if the snapshots and the scene differ in handedness. */
  (pose: Pose, side: Vec3, signOfX: number): void;
  release?: () => void;
}

const HALF_TURN = /*@__PURE__*/ new Quaternion(0, 1, 0, 0);
const pivot = /*@__PURE__*/ new Vector3();

export function nodeWriter(node: TransformNode, rotation: boolean, spaces: Spaces): Writer {
  /** The quaternion that the node has only because it is bound. */
  let lent: Quaternion | undefined;
  const write: Writer = (pose: Pose, side: Vec3, signOfX: number): void => {
    if (!spaces.enter(node.parent)) return;
    localize(pose, side, signOfX);
    if (node.isUsingPivotMatrix() && node.isUsingPostMultiplyPivotMatrix()) {
      node.getPivotPointToRef(pivot);
      keepPivot(pivot);
    }
    node.position.fromArray(local);
    if (rotation) {
      // It starts null, and is null again whenever the game assigns `rotation`.
      if (!node.rotationQuaternion) lent = new Quaternion();
      const turn = (node.rotationQuaternion ?? (lent as Quaternion)).fromArray(local, 3);
      // The root of a glTF model in a left-handed scene has its z negated, and faces forward only with a half turn.
      node.rotationQuaternion = node.scaling.z < 0 ? turn.multiplyInPlace(HALF_TURN) : turn;
    }
    // For a frozen world matrix, and for one that was already computed in this frame.
    node.markAsDirty();
  };
  write.release = (): void => {
    // While it has a quaternion, Babylon ignores `rotation`. But a physics body would have given it one too.
    if (node.rotationQuaternion !== lent || node.physicsBody) return;
    node.rotationQuaternion = null;
    lent.toEulerAnglesToRef(node.rotation);
  };
  return write;
}

export function instanceWriter(
  mesh: Mesh,
  index: number,
  rotation: boolean,
  spaces: Spaces,
  changed: Map<Mesh, boolean>,
): Writer {
  const scaling = new Float64Array(3);
  return (pose: Pose, side: Vec3, signOfX: number): void => {
    // The public `thinInstanceGetWorldMatrices` is a cache, which misses a game's writes to its own buffer.
    const { matrixData } = mesh._thinInstanceDataStorage;
    if (!matrixData || !spaces.enter(mesh)) return;
    localize(pose, side, signOfX);
    placeInstance(matrixData, 16 * index, scaling, 0, rotation);
    changed.set(mesh, true);
  };
}

export function uploadInstances(mesh: Mesh): void {
  const storage = mesh._thinInstanceDataStorage;
  const { matrixBuffer, matrixData, instancesCount } = storage;
  // Picking's copies of the matrices, which it makes again when it needs them.
  storage.worldMatrices = null;
  // A buffer is static by default, and then ignores updates.
  if (!matrixBuffer?.isUpdatable()) {
    mesh.thinInstanceSetBuffer('matrix', matrixData, 16, false);
    mesh.thinInstanceCount = instancesCount;
  }
  mesh.thinInstanceBufferUpdated('matrix');
}

/**
 * Sends a mesh's instances to the GPU and fits its bounds to them: once a frame, however many have moved. A mesh stays
 * in `changed` while it keeps moving, because emptying a Map each frame makes garbage.
 */
export function refreshInstances(hasChanged: boolean, mesh: Mesh, changed: Map<Mesh, boolean>): void {
  if (hasChanged) {
    changed.set(mesh, false);
    uploadInstances(mesh);
    if (!mesh.doNotSyncBoundingInfo) mesh.thinInstanceRefreshBoundingInfo();
  } else changed.delete(mesh);
}
