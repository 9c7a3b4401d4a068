import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import '@babylonjs/core/Physics/v2/physicsEngineComponent.js';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType, PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { PhysicsShapeBox } from '@babylonjs/core/Physics/v2/physicsShape.js';
import HavokPhysics from '@babylonjs/havok';
import { describe, expect, test } from 'vitest';
import { straightLine } from '../src/index.js';
import { createWorld } from './world.js';

const wasm = createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm');
const havok = await HavokPhysics({ wasmBinary: readFileSync(wasm) });

/** A dynamic unit box, bound to an entity that leaves x = 20 at 10 a second. */
function driving(gravity = 0, { speed = 10, usesDelta = true } = {}) {
  const world = createWorld({ predictor: straightLine(), horizon: Infinity });
  const { scene, ghosts } = world;
  scene.enablePhysics(new Vector3(0, gravity, 0), new HavokPlugin(usesDelta, havok));
  function box(x) {
    const mesh = CreateBox('box', {}, scene);
    mesh.position.x = x;
    new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 1, restitution: 0 }, scene);
    return mesh;
  }
  const car = box(0);
  ghosts.bind('a', car);
  ghosts.receive('a', { time: 0, position: [20, 0, 0], velocity: [speed, 0, 0], rotation: 0 });
  /** Where Havok has the face of the box that looks towards −x. */
  const rearFace = () =>
    scene.getPhysicsEngine().raycast(new Vector3(-5, 0, 0), new Vector3(900, 0, 0)).hitPointWorld.x;
  return { ...world, car, box, rearFace };
}

test('the body is where the node is drawn in the same frame, whatever gravity does', () => {
  const { car, frame, rearFace } = driving(-10);
  expect(car.physicsBody.disablePreStep).toBe(true);
  frame(50);
  expect(car.position.asArray()).toEqual([expect.closeTo(28, 6), 0, 0]);
  expect(rearFace()).toBeCloseTo(27.5, 2);
});

test('the body follows under a parent', () => {
  const { scene, car, frame, rearFace } = driving();
  car.parent = new TransformNode('parent', scene);
  car.parent.position.set(100, 5, 0);
  frame(50);
  expect(rearFace()).toBeCloseTo(27.5, 2);
});

test('it hits other bodies at its own speed, and is not slowed', () => {
  const { car, box, frame } = driving();
  const crate = box(24);
  frame(50);
  expect(crate.physicsBody.getLinearVelocity().x).toBeGreaterThan(9);
  expect(crate.position.x).toBeGreaterThan(28.9);
  expect(car.position.x).toBeCloseTo(28, 6);
});

describe.each([20, 30, 60, 144])('with one fixed step a frame, at %d frames a second', (rate) => {
  function hit(...places) {
    const { scene, car, box, time } = driving(0, { usesDelta: false });
    const crates = places.map(box);
    for (let i = 0; i < rate; i++) {
      time.now += 1000 / rate;
      scene.render();
    }
    return [car, ...crates];
  }

  test('a crate flies at the speed of the hit', () => {
    const [, crate] = hit(22);
    expect(Math.abs(crate.physicsBody.getLinearVelocity().x - 10)).toBeLessThan(1);
  });

  test('a row of crates stays ahead, in its order', () => {
    const [car, first, second] = hit(22, 23.01).map(({ position }) => position.x);
    expect(Math.min(first - car, second - first)).toBeGreaterThan(0.8);
  });
});

test.each([0, 4])("the body keeps up beyond Havok's speed limit, with substeps of %d ms", (substep) => {
  const { scene, car, frame, rearFace } = driving(0, { speed: 300 });
  scene.getPhysicsEngine().setSubTimeStep(substep);
  frame(60);
  expect([car.position.x, rearFace()]).toEqual([expect.closeTo(308), expect.closeTo(307.5, 2)]);
});

test.each([0, 1])('a body of mass %d on a descendant follows, and is given back when it leaves', (mass) => {
  const { scene, ghosts, car, box, frame, rearFace } = driving();
  car.dispose();
  const [root, hull, crate] = [new TransformNode('root', scene), CreateBox('hull', {}, scene), box(26)];
  hull.parent = new TransformNode('model', scene);
  hull.parent.parent = root;
  hull.position.x = 2;
  const { body } = new PhysicsAggregate(hull, PhysicsShapeType.BOX, { mass, restitution: 0 }, scene);
  ghosts.bind('a', root);
  frame(50);
  expect([hull.position.x, rearFace()]).toEqual([2, expect.closeTo(29.5, 2)]);
  expect(crate.physicsBody.getLinearVelocity().x).toBeCloseTo(10, 0);
  hull.setParent(null);
  frame();
  expect(body.getMotionType()).toBe(mass ? PhysicsMotionType.DYNAMIC : PhysicsMotionType.STATIC);
});

test('a turning body whose shape is off centre stays with its node', () => {
  const { scene, ghosts, car, frame } = driving();
  car.physicsBody.shape = new PhysicsShapeBox(new Vector3(3, 0, 0), Quaternion.Identity(), Vector3.One(), scene);
  ghosts.override('a', (now) => ({ position: [20, 0, 0], rotation: now / 200 }));
  frame(50);
  const [position, rotation] = havok.HP_Body_GetQTransform(car.physicsBody._pluginData.hpBodyId)[1];
  expect(Vector3.Distance(Vector3.FromArray(position), car.position)).toBeLessThan(0.01);
  expect(Math.abs(Quaternion.FromArray(rotation).dot(car.rotationQuaternion))).toBeCloseTo(1, 5);
  expect(car.physicsBody.getAngularVelocity().y).toBeCloseTo(5, 1);
});

test('a new heading on the spot swats nothing', () => {
  const { ghosts, box, frame, time } = driving(0, { speed: 0 });
  const crate = box(21.01);
  frame(5);
  ghosts.receive('a', { time: time.now, position: [20, 0, 0], rotation: Math.PI / 2, teleport: true });
  frame(10);
  expect(crate.position.x).toBeCloseTo(21.01, 3);
});

test('the body stays held though the game frees it, and is free once unbound', () => {
  const { ghosts, car, frame, rearFace } = driving(-10);
  car.physicsBody.setMotionType(PhysicsMotionType.STATIC);
  frame(10);
  car.physicsBody.setMotionType(PhysicsMotionType.DYNAMIC);
  car.physicsBody.disablePreStep = false;
  frame(40);
  expect([car.position.y, rearFace()]).toEqual([0, expect.closeTo(27.5, 2)]);
  ghosts.unbind(car);
  expect([car.physicsBody.getMotionType(), car.physicsBody.disablePreStep]).toEqual([PhysicsMotionType.DYNAMIC, false]);
});

test('a node is on its pose under a parent that the physics moves', () => {
  const { scene, ghosts, box, frame } = driving(-10, { speed: 0 });
  const tag = new TransformNode('tag', scene);
  tag.parent = box(0);
  ghosts.bind('a', tag);
  let seen = [];
  scene.onBeforeRenderObservable.add(() => {
    seen = tag.computeWorldMatrix(true).getTranslation().asArray();
  });
  frame(30);
  expect(seen).toEqual([20, 0, 0].map((value) => expect.closeTo(value, 3)));
});

test('physics can be disabled with a body held', () => {
  const { scene, ghosts, car, frame } = driving();
  frame(5);
  scene.disablePhysicsEngine();
  frame(45);
  ghosts.unbind(car);
  expect(car.position.x).toBeCloseTo(28);
  // Babylon 7 throws if it disposes a body whose world is gone.
  car.onDisposeObservable.clear();
});

test('spawning and teleporting disturb nothing on the way', () => {
  const { scene, ghosts, car, box, frame, time } = driving();
  const crates = [box(2), box(23)];
  frame(2);
  ghosts.receive('a', { time: time.now, position: [500, 0, 0], velocity: [10, 0, 0], teleport: true });
  frame();
  const hit = scene.getPhysicsEngine().raycast(new Vector3(500, 5, 0), new Vector3(500, -5, 0));
  expect(hit.body).toBe(car.physicsBody);
  frame(5);
  expect(crates.map(({ position }) => position.x)).toEqual([2, 23]);
});

test('a body that is added after binding follows too', () => {
  const { scene, car, frame, rearFace } = driving();
  frame(5);
  car.physicsBody.dispose();
  frame(5);
  new PhysicsAggregate(car, PhysicsShapeType.BOX, { mass: 0 }, scene);
  frame(40);
  expect(rearFace()).toBeCloseTo(27.5, 2);
});

test('unbinding gives the body back to the simulation, at rest', () => {
  const { ghosts, car, frame } = driving(-10);
  frame(10);
  ghosts.remove('a');
  frame(30);
  expect([car.physicsBody.getMotionType(), car.physicsBody.disablePreStep]).toEqual([PhysicsMotionType.DYNAMIC, true]);
  expect(car.position.y).toBeLessThan(-1);
  expect(car.position.x).toBeCloseTo(21.6, 2);
});

test('a wreck slides on if it is given its last velocity', () => {
  const { ghosts, car, frame } = driving();
  frame(10);
  const { x, y, z } = ghosts.pose('a').velocity;
  ghosts.unbind(car);
  car.physicsBody.setLinearVelocity(new Vector3(x, y, z));
  frame(30);
  expect(car.position.x).toBeGreaterThan(25);
});

test('an animated body stops when it is unbound', () => {
  const { ghosts, car, frame } = driving();
  car.physicsBody.setMotionType(PhysicsMotionType.ANIMATED);
  frame(10);
  ghosts.unbind(car);
  frame(30);
  expect(car.position.x).toBeCloseTo(21.6, 2);
});

test('a node or a scene can be disposed with a body held', () => {
  const { scene, ghosts, car, box, frame } = driving();
  ghosts.bind('a', box(0));
  frame(2);
  car.dispose();
  frame(2);
  scene.dispose();
  expect(ghosts.ids()).toEqual([]);
});
