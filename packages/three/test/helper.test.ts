import { Group, Matrix4, OrthographicCamera, PerspectiveCamera, Raycaster, Scene, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { createCourse, createGhosts, GhostsHelper } from '../src/index.js';

function drawn({ geometry }, attribute) {
  return [...geometry.attributes[attribute].array.slice(0, 3 * geometry.drawRange.count)];
}

test('draws each line as segments, in the colour of its kind and in world space', () => {
  const course = createCourse([
    [0, 0, 0],
    [1, 0, 0],
    [1, 0, 2],
  ]);
  const helper = new GhostsHelper(createGhosts({ course }), ['course']);
  helper.colors.course.setRGB(1, 0, 0);
  helper.update();
  new Group().translateX(5).add(helper).updateMatrixWorld();
  expect(drawn(helper, 'position')).toEqual([0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 2]);
  expect(drawn(helper, 'color')).toEqual([1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0]);
  expect(helper.matrixWorld).toEqual(new Matrix4());
});

test('grows and shrinks with the entities, and frees what it holds', () => {
  const ghosts = createGhosts({ clock: () => 200 });
  const helper = new GhostsHelper(ghosts, ['snapshots']);
  expect(drawn(helper, 'position')).toEqual([]);
  for (const time of [0, 100]) ghosts.receive('a', { time, position: [time / 100, 0, 0] });
  ghosts.update();
  helper.update();
  expect(drawn(helper, 'position')).toEqual([0, 0, 0, 1, 0, 0]);
  ghosts.remove('a');
  helper.update();
  expect(drawn(helper, 'position')).toEqual([]);

  const freed = vi.fn();
  for (const part of [helper.geometry, helper.material]) part.addEventListener('dispose', freed);
  helper.dispose();
  expect(freed).toHaveBeenCalledTimes(2);
});

test('mounts lines that are sized for the camera, that no ray hits, and that leave nothing', () => {
  const scene = new Scene();
  const point = { x: 0, y: 0, z: -10 };
  const lines = (viewHeight) => [{ kind: 'snapshots', points: [point, { ...point, y: viewHeight(point) }] }];
  expect(() => GhostsHelper.mount({}, lines)).toThrow(/"scene" of inspect/);
  const mounted = GhostsHelper.mount({}, lines, scene);
  const [helper] = scene.children;
  const heights = [new PerspectiveCamera(90), new OrthographicCamera(-1, 1, 3, -3)].map((camera) => {
    helper.onBeforeRender(null, scene, camera);
    mounted.update();
    return drawn(helper, 'position')[4];
  });
  expect(heights).toEqual([20, 6]);
  expect(new Raycaster(new Vector3(), new Vector3(0, 0, -1)).intersectObject(scene)).toEqual([]);
  mounted.dispose();
  expect(scene.children).toEqual([]);
});
