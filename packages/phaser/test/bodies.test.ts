// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { loadVersions } from './game.js';

const MOVING = { time: 0, x: 100, y: 200, rotation: 0, velocity: { x: 120, y: 0 } };

const PHYSICS = {
  arcade: {
    config: (gravity) => ({ arcade: { gravity: { x: 0, y: 600 * gravity } } }),
    add: (scene, x, y) => scene.physics.add.image(x, y, '__DEFAULT'),
    collide: (scene, a, b) => scene.physics.add.collider(a, b),
    centre: ({ body }) => body.center,
  },
  matter: {
    config: (gravity) => ({ matter: { gravity: { x: 0, y: gravity } } }),
    add: (scene, x, y) => scene.matter.add.image(x, y, '__DEFAULT'),
    collide() {},
    centre: ({ body }) => body.position,
  },
};

describe.each(await loadVersions())('on Phaser $version', (loaded) => {
  const { createWorld, straightLine } = loaded;

  async function withBody(name, gravity) {
    const world = await createWorld({ predictor: straightLine() }, { physics: PHYSICS[name].config(gravity) });
    const car = PHYSICS[name].add(world.scene, 0, 0);
    world.ghosts.bind('a', car);
    return { ...world, car };
  }

  describe.each(Object.keys(PHYSICS))('%s', (name) => {
    const { add, collide, centre } = PHYSICS[name];

    it.each([30, 60, 144])('adds no velocity, spin or gravity of its own at %d frames a second', async (rate) => {
      const { ghosts, car, frame, time } = await withBody(name, 1);
      car.setVelocity(9, 9).setAngularVelocity(3);
      frame(5);
      expect([car.x, car.y]).toEqual([0, 0]);
      ghosts.receive('a', MOVING);
      for (let i = 0; i < 20; i++) {
        frame(1, 1000 / rate);
        for (const { x, y } of [car, centre(car)]) {
          expect([x, y]).toEqual([expect.closeTo(100 + 0.12 * time.now), expect.closeTo(200)]);
        }
        expect(car.rotation).toBeCloseTo(0);
      }
    });

    it('pushes a crate along, and is not pushed', async () => {
      const { scene, ghosts, car, frame } = await withBody(name, 0);
      const crate = add(scene, 150, 200);
      collide(scene, car, crate);
      ghosts.receive('a', MOVING);
      frame(45);
      expect(car.x).toBeCloseTo(190);
      expect(crate.x).toBeGreaterThan(car.x + 28);
      expect(crate.x).toBeLessThan(car.x + 80);
    });

    it('flings nothing when it spawns or teleports', async () => {
      const { scene, ghosts, car, frame, time } = await withBody(name, 0);
      const crates = [add(scene, 430, 0), add(scene, 930, 0)];
      for (const crate of crates) collide(scene, car, crate);
      frame(2);
      for (const x of [400, 900]) {
        ghosts.receive('a', { time: time.now, x, y: 0, velocity: [0, 0], teleport: true });
        frame(10);
      }
      expect(car.x).toBe(900);
      expect(crates.map(({ x }) => x)).toEqual([expect.closeTo(430, -1.5), expect.closeTo(930, -1.5)]);
    });

    it.each(['unbind', 'remove', 'clear', 'dispose'])('falls from rest after %s, though bound twice', async (verb) => {
      const { ghosts, car, frame } = await withBody(name, 1);
      ghosts.bind('a', car);
      ghosts.receive('a', MOVING);
      frame(10);
      const { x } = car;
      ghosts[verb](verb === 'unbind' ? car : 'a');
      frame(20);
      expect(car.x).toBeCloseTo(x);
      expect(car.y).toBeGreaterThan(220);
    });

    it('can be destroyed, or its Scene restarted, while bound', async () => {
      const { scene, ghosts, car, frame } = await withBody(name, 1);
      ghosts.bind('a', add(scene, 0, 0));
      ghosts.receive('a', MOVING);
      frame(2);
      car.destroy();
      frame(2);
      scene.scene.restart();
      frame(2);
      expect([scene.create.mock.calls.length, ghosts.ids()]).toEqual([2, []]);
    });
  });

  it('takes over an Arcade body that comes after bind, and gives it the velocity', async () => {
    const { scene, ghosts, frame } = await withBody('arcade', 1);
    const car = scene.add.container().setSize(32, 32);
    ghosts.bind('a', car);
    scene.physics.add.existing(car);
    ghosts.receive('a', MOVING);
    frame(10);
    expect([car.body.center.y, car.body.velocity.x, car.body.velocity.y]).toEqual([200, expect.closeTo(120), 0]);
  });

  it('moves a static Arcade body', async () => {
    const { scene, ghosts, frame } = await withBody('arcade', 0);
    const door = scene.physics.add.staticImage(0, 0, '__DEFAULT');
    ghosts.bind('door', door);
    ghosts.receive('door', { time: 0, x: 500, y: 300 });
    frame();
    expect(scene.physics.overlapRect(499, 299, 2, 2, false, true)).toEqual([door.body]);
  });

  it('turns a Matter body', async () => {
    const { ghosts, car, frame } = await withBody('matter', 0);
    ghosts.receive('a', { time: 0, x: 0, y: 0, angle: 45 });
    frame();
    expect(Math.max(...car.body.vertices.map(({ x }) => x))).toBeCloseTo(16 * Math.SQRT2);
  });
});
