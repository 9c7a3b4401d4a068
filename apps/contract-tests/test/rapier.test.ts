// What only Rapier's binding has. It is here because @ghostline/three does not depend on Rapier, even for its tests.
import { readdirSync, readFileSync } from 'node:fs';
import RAPIER from '@dimforge/rapier3d-compat';
import { bindBody, createGhosts, stepBodies } from '@ghostline/three';
import { Object3D } from 'three';
import { expect, it, onTestFinished } from 'vitest';

await RAPIER.init();

const { Dynamic, Fixed, KinematicPositionBased, KinematicVelocityBased } = RAPIER.RigidBodyType;

/** A body, and an entity 'a' that stands at x = 5 and turns at 2 radians a second. */
function setUp(type = Dynamic) {
  const world = new RAPIER.World({ x: 0, y: -10, z: 0 });
  onTestFinished(() => world.free());
  const time = { now: 0 };
  const ghosts = createGhosts({ clock: () => time.now });
  ghosts.override('a', (now) => ({ position: [5, 0, 0], rotation: now / 500 }));
  const body = world.createRigidBody(new RAPIER.RigidBodyDesc(type));
  world.createCollider(RAPIER.ColliderDesc.cuboid(3, 0.5, 3), body);
  /** At 30 frames a second, with two steps in each. */
  function frame(count = 1) {
    for (let i = 0; i < 2 * count; i++) {
      if (i % 2 === 0) {
        time.now += 1000 / 30;
        ghosts.update();
      }
      stepBodies(ghosts, world.timestep);
      world.step();
    }
  }
  return { world, ghosts, body, frame };
}

it('turns a body as its object turns, at an even pace', () => {
  const { ghosts, body, frame } = setUp();
  const object = new Object3D();
  ghosts.bind('a', object);
  bindBody(ghosts, 'a', body);
  frame(20);
  expect([body.translation().x, body.rotation().y, body.angvel().y]).toEqual(
    [5, object.quaternion.y, 2].map((value) => expect.closeTo(value, 3)),
  );
});

it('leaves the rotation alone when asked', () => {
  const { ghosts, body, frame } = setUp();
  bindBody(ghosts, 'a', body, { rotation: false });
  frame(20);
  expect([body.translation().x, body.rotation().y]).toEqual([5, 0]);
});

it.each([Dynamic, Fixed, KinematicPositionBased, KinematicVelocityBased])(
  'gives a body of type %d back at rest when its entity is removed',
  (type) => {
    const { ghosts, body, frame } = setUp(type);
    bindBody(ghosts, 'b', body);
    bindBody(ghosts, 'a', body);
    frame(5);
    expect(body.bodyType()).toBe(KinematicPositionBased);
    const { y } = body.rotation();
    ghosts.remove('a');
    frame(5);
    expect([body.bodyType(), body.rotation().y]).toEqual([type, expect.closeTo(y, 4)]);
  },
);

it('holds a body that the game frees', () => {
  const { ghosts, body, frame } = setUp(Fixed);
  bindBody(ghosts, 'a', body);
  body.setBodyType(Dynamic, true);
  frame(10);
  expect(body.translation().y).toBe(0);
  ghosts.unbind(body);
  expect(body.bodyType()).toBe(Dynamic);
});

it('lets go of a body that is removed from its world, and leaves alone the one that takes its place', () => {
  const { world, ghosts, body, frame } = setUp();
  bindBody(ghosts, 'a', body);
  frame(2);
  world.removeRigidBody(body);
  const next = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
  stepBodies(ghosts, world.timestep);
  frame(2);
  ghosts.dispose();
  expect([next.bodyType(), next.translation().x]).toEqual([Dynamic, 0]);
});

it('names a mistake, and changes nothing', () => {
  const { world, ghosts, body } = setUp();
  expect(() => bindBody({}, 'a', body)).toThrow('the first argument of bindBody');
  expect(() => bindBody(ghosts, 'a', new Object3D())).toThrow('a 3D Rapier RigidBody');
  expect(() => bindBody(ghosts, 'a', body.collider(0))).toThrow('a 3D Rapier RigidBody');
  expect(() => bindBody(ghosts, undefined, body)).toThrow('the id to bind');
  expect(() => bindBody(ghosts, 'a', body, { instance: 1 })).toThrow('instance');
  expect(() => stepBodies(ghosts, world)).toThrow('a number of seconds');
  expect(body.bodyType()).toBe(Dynamic);
  world.removeRigidBody(body);
  expect(() => bindBody(ghosts, 'a', body)).toThrow('in a world');
});

it('imports neither the code nor the types of Rapier', () => {
  const dist = new URL('../../../packages/three/dist/', import.meta.url);
  const files = readdirSync(dist).filter((name) => /\.(js|ts)$/.test(name));
  expect(files).toContain('rapier.d.ts');
  expect(files.filter((name) => readFileSync(new URL(name, dist), 'utf8').includes('@dimforge'))).toEqual([]);
});

it('names the remedy for a body given to bind, and for a timestep in ms', () => {
  const { ghosts, body } = setUp();
  expect(() => ghosts.bind('a', body)).toThrow(/goes to bindBody/);
  expect(() => stepBodies(ghosts, 16.7)).toThrow(/seconds, 0 to 1/);
});
