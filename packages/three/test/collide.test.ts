import {
  BoxGeometry,
  Group,
  InstancedMesh,
  LineSegments,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Sprite,
  Vector3,
  WireframeGeometry,
} from 'three';
import { expect, it } from 'vitest';
import { collideWithMeshes } from '../src/index.js';

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const box = (...size) => new Mesh(new BoxGeometry(...size));

/** The end of a step. */
function step(collide, from, move) {
  const to = new Vector3(...from).add(new Vector3(...move));
  collide(new Vector3(...from), to, new Vector3(...move), 'a');
  return to.toArray();
}

/** Stretched to twice its width, its face that was at 45° lies on the plane x + 2y = 10√2, and has this normal. */
const turned = () => new BoxGeometry(10, 10, 10).rotateZ(Math.PI / 4);
const NORMAL = new Vector3(1, 2, 0).normalize();
const heightAbove = (point) => new Vector3(...point).dot(NORMAL) - 10 * Math.sqrt(2 / 5);

it.each([2, -2])('finds the true slope of a mesh under a parent with an x scale of %d', (scaleX) => {
  const level = new Group().add(new Mesh(turned()));
  level.scale.x = scaleX;
  expect(heightAbove(step(collideWithMeshes(level, { size: 1 }), [5, 8, 0], [0, -5, 0]))).toBeCloseTo(0.5, 5);
});

it('finds the true slope of a stretched instance', () => {
  const level = new InstancedMesh(turned(), undefined, 2).translateZ(100);
  level.setMatrixAt(1, new Matrix4().makeScale(2, 1, 1).setPosition(0, 0, -100));
  expect(heightAbove(step(collideWithMeshes(level, { size: 1 }), [5, 8, 0], [0, -5, 0]))).toBeCloseTo(0.5, 5);
});

it('slides along a slope that faces no axis, without sinking in', () => {
  const normal = new Vector3(1, 1, 1).normalize();
  const slope = new Mesh(new PlaneGeometry(100, 100).lookAt(normal));
  const from = normal.clone().multiplyScalar(1.01).toArray();
  const to = step(collideWithMeshes(slope, { size: 2 }), from, [0.1, -0.15, 0]);
  expect(new Vector3(...to).dot(normal)).toBeCloseTo(1, 5);
});

it('runs along the crease of a sharp groove', () => {
  const sides = [1, -1].map((x) => new Mesh(new PlaneGeometry(100, 100).lookAt(new Vector3(x * Math.sqrt(3), 1, 0))));
  expect(step(collideWithMeshes(sides, { size: 2 }), [0.1, 4, 0], [0, -6, 6])).toEqual(near([0, 2, 6]));
});

it('is not stopped by the plane of a face that ends before the body gets there', () => {
  const collide = collideWithMeshes(box(1, 10, 10), { size: 2 });
  expect(step(collide, [-1.6, 0, 4.9], [0.2, 0, 0])).toEqual(near([-1.5, 0, 4.9]));
  const ramp = new Mesh(new PlaneGeometry(0.4, 10).rotateY(-Math.PI / 4)).translateX(1.4);
  expect(step(collideWithMeshes(ramp, { size: 2 }), [-0.125, 0, 0], [0.25, 0, 0])).toEqual([0.125, 0, 0]);
});

it('stops a centre that would cross the end of a face at a grazing angle', () => {
  const plank = new Mesh(new PlaneGeometry(1, 10).rotateX(-Math.PI / 2));
  expect(step(collideWithMeshes(plank, { size: 2 }), [-10, 2, 0], [20, -4, 0])[1]).toBeGreaterThan(0);
});

it('meets hidden meshes on any layer, and no lines or sprites', () => {
  const wall = box(1, 10, 10).translateX(10);
  wall.visible = false;
  wall.layers.set(3);
  const level = new Group().add(wall, new Sprite(), new LineSegments(new WireframeGeometry(new BoxGeometry())));
  expect(step(collideWithMeshes(level, { size: 1 }), [-5, 0, 0], [20, 0, 0])).toEqual(near([9, 0, 0]));
});

it('follows a mesh that moves, and an array that changes', () => {
  const level = [box(1, 10, 10)];
  const collide = collideWithMeshes(level, { size: 1 });
  level[0].translateX(3).updateMatrixWorld();
  expect(step(collide, [-5, 0, 0], [20, 0, 0])).toEqual(near([2, 0, 0]));
  level.pop();
  expect(step(collide, [-5, 0, 0], [20, 0, 0])).toEqual([15, 0, 0]);
});

it('lets a body through the back of a one-sided face', () => {
  const collide = collideWithMeshes(new Mesh(new PlaneGeometry(10, 10)), { size: 1 });
  expect([step(collide, [0, 0, -2], [0, 0, 4]), step(collide, [0, 0, 2], [0, 0, -4])]).toEqual([
    [0, 0, 2],
    near([0, 0, 0.5]),
  ]);
});
