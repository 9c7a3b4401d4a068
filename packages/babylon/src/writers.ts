import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type {} from '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Pose, Vec3 } from '@ghostline/core';
import { enterSpace, local, localize, placeInstance } from '@ghostline/core/internal/instances';

/** `signOfX` is −1 if the snapshots and the scene differ in handedness. */
type Writer = (pose: Pose, side: Vec3, signOfX: number) => void;

const HALF_TURN = /*@__PURE__*/ new Quaternion(0, 1, 0, 0);

/** Forced only if something has moved, as computing it makes garbage. Unforced, it misses a move within the frame. */
const worldMatrixOf = (node: Node | null): Matrix =>
  node?.computeWorldMatrix(!node.isSynchronized()) ?? (Matrix.IdentityReadOnly as Matrix);

/** Computing it would otherwise fit the bounds to every instance. The caller fits them once, afterwards. */
export function meshMatrixOf(mesh: Mesh): Matrix {
  const { doNotSyncBoundingInfo } = mesh;
  mesh.doNotSyncBoundingInfo = true;
  const world = worldMatrixOf(mesh);
  mesh.doNotSyncBoundingInfo = doNotSyncBoundingInfo;
  return world;
}

export function nodeWriter(node: TransformNode, rotation: boolean): Writer {
  return (pose: Pose, side: Vec3, signOfX: number): void => {
    if (!enterSpace(worldMatrixOf(node.parent).m)) return;
    localize(pose, side, signOfX);
    node.position.fromArray(local);
    if (rotation) {
      // It starts null, and is null again whenever the game assigns `rotation`.
      node.rotationQuaternion = (node.rotationQuaternion ?? new Quaternion()).fromArray(local, 3);
      // The root of a glTF model in a left-handed scene has its z negated, and faces forward only with a half turn.
      if (node.scaling.z < 0) node.rotationQuaternion.multiplyInPlace(HALF_TURN);
    }
    // For a frozen world matrix, and for one that was already computed in this frame.
    node.markAsDirty();
  };
}

export function instanceWriter(mesh: Mesh, index: number, rotation: boolean, changed: Map<Mesh, boolean>): Writer {
  const scaling = new Float64Array(3);
  return (pose: Pose, side: Vec3, signOfX: number): void => {
    // The public `thinInstanceGetWorldMatrices` is a cache, which misses a game's writes to its own buffer.
    const { matrixData } = mesh._thinInstanceDataStorage;
    if (!matrixData || !enterSpace(meshMatrixOf(mesh).m)) return;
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
