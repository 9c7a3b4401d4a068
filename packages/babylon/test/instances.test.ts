import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { expect, test, vi } from 'vitest';
import { bindInstances } from '../src/index.js';
import { expectPose, makeAwkward, POSITION, standing } from './world.js';

/** A mesh with three instances of scaling 2, in a buffer that is static, as by default. */
function fleet() {
  const world = standing();
  const mesh = CreateBox('fleet', {}, world.scene);
  const buffer = new Float32Array(4 * 16);
  for (let i = 0; i < 4; i++) Matrix.Scaling(2, 2, 2).copyToArray(buffer, 16 * i);
  mesh.thinInstanceSetBuffer('matrix', buffer);
  mesh.thinInstanceCount = 3;
  return { ...world, mesh, buffer, at: (i) => Matrix.FromArray(buffer, 16 * i) };
}

test('one instance takes the world pose, wherever its mesh is', () => {
  const { ghosts, mesh, frame, at } = fleet();
  ghosts.bind('a', makeAwkward(mesh), { instance: 1 });
  frame();
  expectPose(at(1).multiply(mesh.getWorldMatrix()));
  expect(at(0).equals(Matrix.Scaling(2, 2, 2))).toBe(true);
});

test('instances keep their world poses when their mesh moves later in the frame', () => {
  for (const bind of [
    (ghosts, mesh) => ghosts.bind('a', mesh, { instance: 0 }),
    (ghosts, mesh) => bindInstances(ghosts, ['a'], mesh),
  ]) {
    const { scene, ghosts, mesh, frame, at } = fleet();
    bind(ghosts, mesh);
    scene.onBeforeRenderObservable.add(() => {
      mesh.position.x += 1;
    });
    frame(2);
    expectPose(at(0).multiply(mesh.getWorldMatrix()));
  }
});

test('a static buffer is made updatable, and goes to the GPU once a frame', () => {
  const { scene, ghosts, mesh, frame } = fleet();
  expect(mesh.getVertexBuffer('world0').isUpdatable()).toBe(false);
  for (const instance of [0, 1, 2]) ghosts.bind('a', mesh, { instance });
  frame();
  const upload = vi.spyOn(scene.getEngine(), 'updateDynamicVertexBuffer');
  frame(2);
  expect(upload).toHaveBeenCalledTimes(2);
  expect(mesh.thinInstanceCount).toBe(3);
});

test('the bounds are fitted once a frame, not once for each instance', () => {
  const { ghosts, mesh, frame } = fleet();
  for (const instance of [0, 1, 2]) ghosts.bind('a', mesh, { instance });
  frame();
  const fit = vi.spyOn(mesh, 'thinInstanceRefreshBoundingInfo');
  frame(2);
  expect(fit).toHaveBeenCalledTimes(2);
});

test('the bounds and the matrices for picking follow', () => {
  const { ghosts, mesh, frame } = fleet();
  ghosts.receive('b', { time: 0, position: [-50, 0, 0] });
  ghosts.bind('a', mesh, { instance: 0 });
  ghosts.bind('b', mesh, { instance: 1 });
  frame();
  mesh.thinInstanceGetWorldMatrices();
  frame();
  expect(mesh.getBoundingInfo().intersectsPoint(POSITION)).toBe(true);
  expect(mesh.thinInstanceGetWorldMatrices().map(({ m }) => m[12])).toEqual([101, -50, 0]);
});

test('an instance keeps its scaling, without drift, and a scaling of zero hides it', () => {
  const { ghosts, mesh, buffer, frame, at, time } = fleet();
  ghosts.bind('a', mesh, { instance: 0 });
  for (let i = 1; i < 300; i++) {
    ghosts.receive('a', { time: time.now, position: POSITION, rotation: i / 10 });
    frame();
  }
  expect(Vector3.TransformNormal(Vector3.Right(), at(0)).length()).toBeCloseTo(2, 6);
  Matrix.Scaling(0, 0, 0).copyToArray(buffer, 0);
  frame();
  expect(Vector3.TransformNormal(Vector3.One(), at(0)).length()).toBe(0);
});

test('one instance can be unbound, and one that is not there is refused', () => {
  const { ghosts, mesh, frame, at } = fleet();
  ghosts.bind('a', mesh, { instance: 0, rotation: false });
  ghosts.bind('a', mesh, { instance: 1 });
  ghosts.unbind(mesh, { instance: 1 });
  frame();
  expect([at(0).m[0], at(0).m[12], at(1).m[12]]).toEqual([2, 101, 0]);
  expect(() => ghosts.bind('a', mesh, { instance: 3 })).toThrow(
    /"instance" of bind must be a whole number from 0 to 2/,
  );
});
