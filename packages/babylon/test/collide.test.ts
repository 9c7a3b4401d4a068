import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateLines } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { expect, it } from 'vitest';
import { collideWithMeshes, straightLine } from '../src/index.js';
import { createWorld } from './world.js';

const near = (values) => values.map((value) => expect.closeTo(value, 3));

/** The end of a step. */
function step(collide, from, move) {
  const to = new Vector3(...from).add(new Vector3(...move));
  collide(new Vector3(...from), to, new Vector3(...move), 'a');
  return to.asArray();
}

function wallAt(x, scene) {
  const wall = CreateBox('wall', { width: 1, height: 10, depth: 10 }, scene);
  wall.position.x = x;
  return wall;
}

/** Stretched to twice its width, its face that was at 45° lies on the plane x + 2y = 10√2. */
const turned = (scene) =>
  CreateBox('box', { size: 10 }, scene).bakeTransformIntoVertices(Matrix.RotationZ(Math.PI / 4));
const heightAbove = ([x, y]) => (x + 2 * y) / Math.sqrt(5) - 10 * Math.sqrt(2 / 5);
const drop = (level) => heightAbove(step(collideWithMeshes(level, { size: 1 }), [5, 8, 0], [0, -5, 0]));

it.each([2, -2])('finds the true slope of a mesh under a parent with an x scaling of %d', (scaleX) => {
  const { scene } = createWorld();
  const level = new TransformNode('level', scene);
  turned(scene).parent = level;
  level.scaling.x = scaleX;
  expect(drop(level)).toBeCloseTo(0.5, 4);
});

it('finds the true slope of a stretched instance, thin or not', () => {
  const { scene } = createWorld();
  const instance = turned(scene).createInstance('instance');
  instance.scaling.x = 2;
  const thin = turned(scene);
  thin.position.z = 100;
  thin.thinInstanceAdd([Matrix.Identity(), Matrix.Scaling(2, 1, 1).setTranslationFromFloats(0, 0, -100)]);
  expect([drop(instance), drop(thin)]).toEqual(near([0.5, 0.5]));
});

it('meets hidden and unpickable meshes, and no lines or disabled or disposed meshes', () => {
  const { scene } = createWorld();
  const level = [0, 2, 10].map((x) => wallAt(x, scene));
  const lines = CreateLines('lines', { points: [new Vector3(4, -1, 0), new Vector3(4, 1, 0)] }, scene);
  const collide = collideWithMeshes([...level, lines], { size: 1 });
  level[0].setEnabled(false);
  level[1].dispose();
  Object.assign(level[2], { isVisible: false, isPickable: false });
  expect(step(collide, [-5, 0, 0], [20, 0, 0])).toEqual(near([9, 0, 0]));
});

it('follows a mesh that moves between renders', () => {
  const wall = wallAt(0, createWorld().scene);
  const collide = collideWithMeshes(wall, { size: 1 });
  expect(step(collide, [-5, 0, 0], [20, 0, 0])).toEqual(near([-1, 0, 0]));
  wall.position.x = 3;
  expect(step(collide, [-5, 0, 0], [20, 0, 0])).toEqual(near([2, 0, 0]));
});

it('has no lip at the seam of a large floor', () => {
  const { scene } = createWorld();
  const floor = [-500, 500].map((x) => {
    const block = CreateBox('block', { size: 1000 }, scene);
    block.position.set(x, -500, 0);
    return block;
  });
  expect(step(collideWithMeshes(floor, { size: 1 }), [-1, 0.5, 0], [2, 0, 0])).toEqual([1, 0.5, 0]);
});

it.each([
  ['right', false, -1],
  ['left', true, -1],
  ['right', true, 1],
])(
  'stops a node at the wall with %s-handed snapshots, where useRightHandedSystem is %s',
  (handedness, isRight, sign) => {
    const { scene, ghosts, frame } = createWorld({ handedness, predictor: straightLine() });
    scene.useRightHandedSystem = isRight;
    const wall = wallAt(5 * sign, scene);
    wall.rotation.y = (sign * Math.PI) / 4;
    ghosts.configure({ collide: collideWithMeshes(wall, { size: 1, bounce: 1, handedness }) });
    const node = new TransformNode('ball', scene);
    ghosts.bind('ball', node);
    ghosts.receive('ball', { time: 0, position: [0, 0, 0], velocity: [10, 0, 0] });
    frame(50);
    const contact = 5 - Math.SQRT2;
    expect(node.position.asArray()).toEqual(near([sign * contact, 0, 8 - contact]));
  },
);

it('refuses an unknown handedness', () => {
  expect(() => collideWithMeshes([], { size: 1, handedness: 'up' })).toThrow(/"handedness" must be "left" or "right"/);
});
