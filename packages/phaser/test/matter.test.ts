// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { countListeners, loadVersions } from './game.js';

describe.each(await loadVersions())('Matter in Phaser $version', ({ createWorld, straightLine }) => {
  async function setUp() {
    // With no limit of time, as the runner would drop steps on a busy machine.
    const matter = { gravity: { x: 0, y: 0 }, enableSleeping: true, runner: { maxFrameTime: Infinity } };
    const world = await createWorld({ predictor: straightLine(), horizon: Infinity }, { physics: { matter } });
    const image = (x, y) => world.scene.matter.add.image(x, y, '__DEFAULT', undefined, { frictionAir: 0 });
    return { ...world, image };
  }

  it.each([6, 120])('wakes and pushes a sleeping crate at %d px/s', async (speed) => {
    const { ghosts, image, frame, time } = await setUp();
    const [car, crate] = [image(0, 0), image(34, 0)];
    ghosts.bind('a', car);
    frame(90);
    expect(crate.body.isSleeping).toBe(true);
    ghosts.receive('a', { time: time.now, x: 0, y: 0, velocity: [speed, 0] });
    frame(120);
    expect(crate.x - car.x).toBeCloseTo(32, -0.5);
  });

  it.each([
    ['at 20 frames a second', 20, 1],
    ['in slow motion', 60, 0.5],
  ])('hits a crate at its own speed and keeps it ahead, though Matter runs slow %s', async (_, rate, timeScale) => {
    const { scene, ghosts, image, frame } = await setUp();
    scene.matter.world.runner.maxUpdates = 2;
    scene.matter.world.engine.timing.timeScale = timeScale;
    const [car, crate] = [image(0, 0), image(100, 0)];
    ghosts.bind('a', car);
    ghosts.receive('a', { time: 0, x: 0, y: 0, velocity: [300, 0] });
    frame(rate, 1000 / rate);
    expect(60 * crate.getVelocity().x).toBeCloseTo(300, -1);
    expect(crate.x - car.x).toBeGreaterThan(24);
  });

  it('lets a crate sleep against a body that stands still', async () => {
    const { ghosts, image, frame } = await setUp();
    const crate = image(32, 0);
    ghosts.bind('a', image(0, 0));
    ghosts.receive('a', { time: 0, x: 0, y: 0 });
    frame(90);
    expect(crate.body.isSleeping).toBe(true);
  });

  it("bats a ball at the speed of a compound body's turning arm", async () => {
    const { scene, ghosts, image, frame } = await setUp();
    const { bodies, body } = scene.matter;
    const parts = [bodies.rectangle(-60, 0, 120, 10), bodies.rectangle(60, 0, 120, 10)];
    const bat = image(0, 0).setExistingBody(body.create({ parts }));
    const ball = image(100, 30).setCircle(5, { frictionAir: 0 });
    ghosts.bind('a', bat);
    ghosts.override('a', (now) => ({ position: [0, 0], rotation: now / 500 }));
    frame(5, 1000 / 30);
    const { x, y } = ball.getVelocity();
    expect(60 * Math.hypot(x, y)).toBeCloseTo(2 * Math.hypot(100, 30), -1.5);
  });

  it('stays static though the game frees it, and is free once unbound', async () => {
    const { ghosts, image, frame } = await setUp();
    const car = image(0, 0).setStatic(true);
    ghosts.bind('a', car);
    car.setStatic(false);
    frame(90);
    expect(car.isStatic()).toBe(true);
    ghosts.unbind(car);
    expect([car.isStatic(), car.body.isSleeping]).toEqual([false, false]);
  });

  it('takes over a new body, and leaves no listener on the world', async () => {
    const { scene, ghosts, image, frame } = await setUp();
    const before = countListeners(scene.matter.world);
    const car = image(0, 0);
    ghosts.bind('a', car);
    ghosts.receive('a', { time: 0, x: 0, y: 0, velocity: [60, 0] });
    frame(5);
    car.setCircle(10);
    frame(5);
    expect([car.isStatic(), car.x]).toEqual([true, expect.closeTo(10)]);
    car.destroy();
    expect(countListeners(scene.matter.world)).toBe(before);
  });
});
