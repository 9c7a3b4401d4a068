import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Ray } from '@babylonjs/core/Culling/ray.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { expect, test, vi } from 'vitest';
import { bindInstances } from '../src/index.js';
import { countObservers, expectPose, makeAwkward, POSITION, ROTATION, standing } from './world.js';

/** A mesh with three instances of scaling 2, in a buffer that is static, as by default. */
function fleet(options) {
  const world = standing(options);
  const mesh = CreateBox('fleet', {}, world.scene);
  const buffer = new Float32Array(3 * 16);
  for (let i = 0; i < 3; i++) Matrix.Scaling(2, 2, 2).copyToArray(buffer, 16 * i);
  mesh.thinInstanceSetBuffer('matrix', buffer);
  const at = (i) => Matrix.FromArray(mesh._thinInstanceDataStorage.matrixData, 16 * i);
  const sizeOf = (i) => Vector3.TransformNormal(Vector3.Right(), at(i)).length();
  return { ...world, mesh, at, sizeOf };
}

test.each([
  ['left', 3],
  ['left', -3],
  ['right', 3],
  ['right', -3],
])('instances take %s-handed poses under a parent with a z scaling of %d', (handedness, z) => {
  const { ghosts, mesh, node, frame, at, sizeOf } = fleet({ handedness });
  mesh.parent = makeAwkward(node);
  node.scaling.z = z;
  bindInstances(ghosts, [null, 'a'], mesh);
  frame();
  const sign = handedness === 'left' ? 1 : -1;
  const rotation = ROTATION.clone().set(ROTATION.x, sign * ROTATION.y, sign * ROTATION.z, ROTATION.w);
  expectPose(at(1).multiply(mesh.getWorldMatrix()), POSITION.multiplyByFloats(sign, 1, 1), rotation);
  expect([0, 1, 2].map(sizeOf)).toEqual([expect.closeTo(0, 20), expect.closeTo(2, 5), expect.closeTo(0, 20)]);
});

test('a static buffer is made updatable, goes to the GPU once a frame, and may grow', () => {
  const { scene, ghosts, mesh, frame, at } = fleet();
  const ids = ['a', 'a', 'a'];
  bindInstances(ghosts, ids, mesh);
  frame();
  const upload = vi.spyOn(scene.getEngine(), 'updateDynamicVertexBuffer');
  const slowFit = vi.spyOn(mesh, 'thinInstanceRefreshBoundingInfo');
  frame(2);
  expect(upload).toHaveBeenCalledTimes(2);
  expect(slowFit).not.toHaveBeenCalled();
  ids[mesh.thinInstanceAdd(Matrix.Identity())] = 'a';
  frame();
  expectPose(at(3));
});

test('culling and picking follow the shown instances', () => {
  const { scene, camera, ghosts, mesh, frame } = fleet();
  const pick = (x, z) => scene.pickWithRay(new Ray(new Vector3(x, 50, z), Vector3.Down())).thinInstanceIndex;
  mesh.thinInstanceEnablePicking = true;
  mesh.position.x = 20;
  const ids = ['a'];
  bindInstances(ghosts, ids, mesh);
  frame();
  expect([scene.isActiveMesh(mesh), pick(101, -3), pick(20.1, 0.2)]).toEqual([false, 0, -1]);
  camera.setTarget(POSITION);
  ids.unshift(null);
  mesh.position.x = -300;
  frame();
  expect([scene.isActiveMesh(mesh), pick(101, -3)]).toEqual([true, 1]);
  const world = mesh.thinInstanceGetWorldMatrices()[1].multiply(mesh.getWorldMatrix());
  for (const corner of mesh.rawBoundingInfo.boundingBox.vectors) {
    expect(mesh.getBoundingInfo().intersectsPoint(Vector3.TransformCoordinates(corner, world))).toBe(true);
  }
});

test('a mesh with doNotSyncBoundingInfo keeps its bounds', () => {
  const { ghosts, mesh, frame } = fleet();
  mesh.doNotSyncBoundingInfo = true;
  bindInstances(ghosts, ['a'], mesh);
  frame();
  expect(mesh.getBoundingInfo().maximum.x).toBe(1);
});

test('unbinding or disposing the mesh ends it, and leaves no observer', async () => {
  const { ghosts, mesh, frame } = fleet();
  const before = await countObservers(mesh.onDisposeObservable);
  const upload = vi.spyOn(mesh, 'thinInstanceBufferUpdated');
  for (const ids of [['a'], []]) bindInstances(ghosts, ids, mesh);
  ghosts.unbind(mesh);
  frame();
  expect(await countObservers(mesh.onDisposeObservable)).toEqual(before);
  bindInstances(ghosts, ['a'], mesh);
  mesh.dispose();
  frame();
  expect(upload).not.toHaveBeenCalled();
  expect(() => bindInstances(ghosts, ['a'], mesh)).toThrow(/not disposed, but is "fleet"/);
});

test('bad input is named', () => {
  const { scene, ghosts, mesh, node } = fleet();
  for (const other of [node, CreateBox('plain', {}, scene), undefined]) {
    expect(() => bindInstances(ghosts, [], other)).toThrow(/must be a Mesh with thin instances/);
  }
  expect(() => bindInstances(ghosts, [1, 2, 3, 4], mesh)).toThrow(/at most the mesh's 3 instances, but is 4/);
  expect(() => bindInstances(scene, [], mesh)).toThrow(/what createGhosts returned/);
});
