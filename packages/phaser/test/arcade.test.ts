// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { loadVersions } from './game.js';

const moving = (x, y, speed) => ({ time: 0, x, y, rotation: 0, velocity: [speed, 0] });
const centreOf = ({ body }) => [body.center.x, body.center.y];

describe.each(await loadVersions())('Arcade in Phaser $version', ({ createWorld, straightLine }) => {
  async function setUp(arcade = {}) {
    const world = await createWorld({ predictor: straightLine(), horizon: Infinity }, { physics: { arcade } });
    const { scene } = world;
    const box = (x, y, width = 32, height = width, isStatic = false) =>
      scene.physics.add.existing(scene.add.rectangle(x, y, width, height), isStatic);
    const bodiesAt = (x, y) => scene.physics.overlapRect(x - 1, y - 1, 2, 2, false, true).length;
    return { ...world, box, bodiesAt };
  }

  describe('a platform that moves 180 px', () => {
    /** Returns how far the rider goes. */
    async function ride(rate, build) {
      const world = await setUp({ gravity: { x: 0, y: 600 } });
      const [platform, rider] = [world.box(0, 100, 200, 20), world.box(0, 74)];
      world.ghosts.bind('a', build(world.scene, platform, rider) ?? platform);
      world.ghosts.receive('a', moving(0, 100, 0));
      world.frame(rate / 2, 1000 / rate);
      world.ghosts.configure({ convergence: false });
      world.ghosts.receive('a', { ...moving(0, 100, 120), time: world.time.now });
      world.frame(1.5 * rate, 1000 / rate);
      return rider.x;
    }

    it.each([20, 30, 60])('takes its rider 180 px at %d frames a second', async (rate) => {
      expect(await ride(rate, (scene, ...pair) => void scene.physics.add.collider(...pair))).toBeCloseTo(180);
    });

    it('does so in a game that calls collide itself, once a frame', async () => {
      const collideInUpdate = (scene, ...pair) => {
        scene.sys.sceneUpdate = () => scene.physics.collide(...pair);
      };
      expect(await ride(20, collideInUpdate)).toBeCloseTo(180);
    });

    it('does so as an immovable body in a bound, scaled Container', async () => {
      const inContainer = (scene, platform, rider) => {
        platform.setPosition(0, 0).setScale(0.5).body.setImmovable();
        scene.physics.add.collider(platform, rider);
        return scene.add.container(0, 100, platform).setScale(2);
      };
      expect(await ride(30, inContainer)).toBeCloseTo(180);
    });
  });

  it.each([20, 60, 144])('gives a small, fast bullet its speed at %d frames a second', async (rate) => {
    const { ghosts, box, frame } = await setUp();
    const bullet = box(0, 0, 8);
    bullet.body.setDrag(5000).setMaxVelocity(100);
    ghosts.bind('a', bullet);
    ghosts.receive('a', moving(0, 0, 600));
    frame(3, 1000 / rate);
    for (let i = 0; i < 10; i++) {
      frame(1, 1000 / rate);
      expect([bullet.body.speed, bullet.body.velocity.x]).toEqual([expect.closeTo(600), expect.closeTo(600)]);
    }
  });

  it('takes no new offset for a move', async () => {
    const { scene, ghosts, box, frame } = await setUp({ gravity: { x: 0, y: 600 } });
    const [platform, rider] = [box(0, 100, 200, 20), box(0, 74)];
    scene.physics.add.collider(platform, rider);
    ghosts.bind('a', platform);
    ghosts.receive('a', moving(0, 100, 0));
    frame(5);
    platform.body.setOffset(10, 0);
    frame(5);
    expect([rider.x, ...centreOf(platform)]).toEqual([0, 10, 100]);
  });

  it('is not moved aside as a circle, and so pushes another the whole way', async () => {
    const { scene, ghosts, box, frame } = await setUp();
    const [puck, ball] = [box(0, 0), box(40, 0)];
    for (const { body } of [puck, ball]) body.setCircle(16);
    const misses = [];
    scene.physics.add.collider(puck, ball, () =>
      misses.push(Math.abs(puck.body.center.x - ghosts.pose('a').position.x)),
    );
    ghosts.bind('a', puck);
    ghosts.receive('a', moving(0, 0, 120));
    frame(30);
    expect(misses.length).toBeGreaterThan(0);
    expect(Math.max(...misses)).toBeLessThan(1e-6);
    expect(ball.x).toBeGreaterThan(91);
  });

  it.each(['before', 'after'])(
    "stays held in a group joined %s its first snapshot, and ends with the group's settings",
    async (when) => {
      const { scene, ghosts, box, frame } = await setUp({ gravity: { x: 0, y: 600 } });
      const car = box(0, 0);
      car.body.setImmovable();
      ghosts.bind('a', car);
      if (when === 'after') ghosts.receive('a', moving(0, 0, 0));
      frame(2);
      scene.physics.add.group({ velocityX: 50 }).add(car);
      frame(10);
      const { body } = car;
      expect([car.x, car.y, body.velocity.length(), body.immovable, body.allowGravity]).toEqual([0, 0, 0, true, false]);
      ghosts.unbind(car);
      expect([body.immovable, body.allowGravity, body.directControl, body.pushable]).toEqual([
        false,
        true,
        false,
        true,
      ]);
    },
  );

  it('leaves a movable body in a bound Container to the physics, and gives back one that is taken out', async () => {
    const { scene, ghosts, box, frame } = await setUp();
    const [walker, deck] = [box(0, 0), box(0, 0)];
    deck.body.setImmovable();
    const ship = scene.add.container(0, 0, [walker, deck]);
    ghosts.bind('a', ship);
    ghosts.receive('a', moving(0, 0, 0));
    walker.body.setVelocity(60, 0);
    frame(30);
    expect([walker.x, deck.body.directControl]).toEqual([expect.closeTo(30), true]);
    ship.remove(deck);
    frame();
    expect(deck.body.directControl).toBe(false);
  });

  describe('a static body', () => {
    const sprite = (scene) => scene.physics.add.staticImage(0, 0, '__DEFAULT');

    it.each([
      ['a Container', (scene) => scene.physics.add.existing(scene.add.container().setSize(32, 32), true), [500, 300]],
      ['a Container with no size', (scene) => scene.physics.add.existing(scene.add.container(), true), [500, 300]],
      ['a sprite', sprite, [500, 300]],
      ['a scaled sprite', (scene) => sprite(scene).setScale(2).refreshBody(), [500, 300]],
      ['a sprite with its origin at its feet', (scene) => sprite(scene).setOrigin(0.5, 1), [500, 284]],
      ['a mirrored sprite', (scene) => sprite(scene).setOrigin(0, 0.5).setScale(-1, 1), [484, 300]],
      ['a sprite with a smaller circle', (scene) => sprite(scene).setCircle(4, 20, 12), [508, 300]],
      [
        'a sprite in a turned Container',
        (scene) => scene.add.container(70, 9, sprite(scene)).setRotation(1).first,
        [500, 300],
      ],
    ])('follows %s that is half turned', async (_, create, centre) => {
      const { scene, ghosts, frame, bodiesAt } = await setUp();
      const door = create(scene);
      ghosts.bind('a', door);
      ghosts.receive('a', { time: 0, x: 500, y: 300, rotation: Math.PI });
      frame();
      expect(centreOf(door)).toEqual(centre.map((value) => expect.closeTo(value)));
      expect([bodiesAt(...centre), bodiesAt(0, 0)]).toEqual([1, 0]);
    });

    it('follows the bound Container that it is in', async () => {
      const { scene, ghosts, frame, bodiesAt } = await setUp();
      const door = sprite(scene).setPosition(40, 0);
      ghosts.bind('a', scene.add.container(0, 0, door));
      ghosts.receive('a', { time: 0, x: 500, y: 300, angle: 90 });
      frame();
      expect(bodiesAt(500, 340)).toBe(1);
    });

    it('stays out of the world while it is disabled', async () => {
      const { scene, ghosts, frame, bodiesAt } = await setUp();
      const door = sprite(scene);
      scene.physics.world.disable(door);
      ghosts.bind('a', door);
      ghosts.receive('a', { time: 0, x: 500, y: 300 });
      frame();
      expect(bodiesAt(500, 300)).toBe(0);
      scene.physics.world.enable(door);
      expect(bodiesAt(500, 300)).toBe(1);
    });
  });
});
