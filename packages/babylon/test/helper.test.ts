import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test, vi } from 'vitest';
import { createCourse, GhostsHelper } from '../src/index.js';
import { countObservers, createWorld } from './world.js';

const line = (...xs) => createCourse(xs.map((x) => [x, 0, 0]));

test('it draws the lines of each frame, mirrored as the nodes are', () => {
  const { ghosts, frame } = createWorld({ course: line(1, 2), handedness: 'right' });
  const helper = new GhostsHelper(ghosts, ['course']);
  frame();
  expect(helper.getVerticesData('color')).toEqual(Array(8).fill(1));
  ghosts.configure({ course: line(1, 2, 5) });
  frame();
  const positions = helper.getVerticesData('position');
  const drawnX = (i) => Vector3.TransformCoordinates(Vector3.FromArray(positions, 3 * i), helper.getWorldMatrix()).x;
  expect([0, 1, 2, 3].map(drawnX)).toEqual([-1, -2, -2, -5]);
  expect(helper.subMeshes[0].verticesCount).toBe(4);
  ghosts.configure({ course: undefined });
  frame();
  expect(helper.isVisible).toBe(false);
});

test('it costs nothing while disabled, and leaves nothing when disposed', async () => {
  const { scene, ghosts, frame } = createWorld({ course: line(1, 2) });
  const before = await countObservers(scene.onBeforeRenderObservable);
  const helper = new GhostsHelper(ghosts);
  const debugLines = vi.spyOn(ghosts, 'debugLines');
  helper.setEnabled(false);
  frame();
  expect(debugLines).not.toHaveBeenCalled();
  helper.dispose();
  expect(await countObservers(scene.onBeforeRenderObservable)).toEqual(before);
  expect([scene.meshes, scene.materials]).toEqual([[], []]);
});

test('it mounts lines that are sized for the camera, and that leave nothing', () => {
  const { scene, camera, ghosts, frame } = createWorld({ handedness: 'right' });
  camera.position.setAll(0);
  camera.setTarget(new Vector3(-1, 0, 0));
  camera.fov = Math.PI / 2;
  // Mirrored, this is 10 in front of the camera.
  const point = { x: 10, y: 0, z: 0 };
  const lines = (viewHeight) => [{ kind: 'snapshots', points: [point, { ...point, y: viewHeight(point) }] }];
  expect(() => GhostsHelper.mount({}, lines)).toThrow(/@ghostline\/babylon/);
  const mounted = GhostsHelper.mount(ghosts, lines);
  frame();
  expect([scene.meshes[0].getVerticesData('position')[4], scene.meshes[0].scaling.x]).toEqual([expect.closeTo(20), -1]);
  mounted.dispose();
  expect([scene.meshes, scene.materials]).toEqual([[], []]);
});
