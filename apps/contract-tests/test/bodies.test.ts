// @vitest-environment jsdom
import { createLink } from '@ghostline/lab/link';
import { describe, expect, it } from 'vitest';
import { PHYSICS, setUp } from './physics/index.js';

const RATES = [20, 30, 60, 144];
const still = (x, y = 0) => ({ position: [x, y], velocity: [0, 0] });

/** Eases from the origin to that place over `duration` seconds, gently enough for friction to hold a rider. */
function glide([x, y], duration) {
  return (seconds) => {
    const phase = Math.PI * Math.max(0, Math.min(1, (seconds - 0.3) / duration));
    const [share, pace] = [(1 - Math.cos(phase)) / 2, (Math.PI * Math.sin(phase)) / (2 * duration)];
    return { position: [x * share, y * share], velocity: [x * pace, y * pace] };
  };
}

describe.each(PHYSICS)('a bound body, on $name', (physics) => {
  /** A car at the origin, and a crate that far along x. */
  async function withCrate(x, stepping = 'fixed', rate = 60) {
    const world = await setUp(physics, stepping, rate);
    const [car, crate] = [world.addBox([0, 0], [1, 1]), world.addBox([x, 0], [1, 1])];
    car.bind('a');
    return { ...world, car, crate };
  }

  async function withRider(stepping = 'fixed', rate = 60, setting = {}) {
    const world = await setUp(physics, stepping, rate, { gravity: 10, ...setting });
    const [platform, rider] = [world.addBox([0, 0], [4, 1]), world.addBox([0, 1], [1, 1])];
    platform.bind('a');
    return { ...world, platform, rider };
  }

  async function hit(stepping, rate) {
    const { car, crate, send, run } = await withCrate(2.2, stepping, rate);
    run(0.2);
    send({ position: [0, 0], velocity: [10, 0] });
    let topSpeed = 0;
    run(0.5, () => {
      topSpeed = Math.max(topSpeed, crate.velocity()[0]);
    });
    return { topSpeed, car: car.position()[0], crate: crate.position()[0] };
  }

  async function ride(stepping, rate, [x, y], duration) {
    const { rider, follow, run } = await withRider(stepping, rate);
    follow(glide([x, y], duration));
    run(duration + 0.5);
    return Math.hypot(rider.position()[0] - x, rider.position()[1] - 1 - y);
  }

  describe.each(physics.steppings)('with %s stepping', (stepping) => {
    it.each(RATES)('hits a crate at its own speed, and is not slowed, at %d frames a second', async (rate) => {
      const { topSpeed, car, crate } = await hit(stepping, rate);
      // Havok and Rapier add a little as they part the two.
      expect(topSpeed).toBeGreaterThan(9.9);
      expect(topSpeed).toBeLessThan(11);
      // The physics may be up to a step behind what is drawn.
      expect(Math.abs(car - 5)).toBeLessThan(0.17);
      expect(crate - car).toBeGreaterThan(0.75);
      expect(crate - car).toBeLessThan(1.4);
    });

    it.each(RATES)('carries a rider as far as it goes, at %d frames a second', async (rate) => {
      expect(await ride(stepping, rate, [2, 0.3], 1.4)).toBeLessThan(0.05);
    });
  });

  describe.each(physics.offPace)('with %s', (stepping) => {
    it.each([30, 144])('keeps a crate ahead of it, and a rider on it, at %d frames a second', async (rate) => {
      const { car, crate } = await hit(stepping, rate);
      expect(Math.abs(car - 5)).toBeLessThan(0.17);
      expect(crate - car).toBeGreaterThan(0.6);
      expect(await ride(stepping, rate, [1.5, 0], 2.5)).toBeLessThan(0.05);
    });
  });

  it.each([
    ['predicted', { options: {} }],
    ['interpolated', { options: {}, isInterpolated: true }],
  ])('carries a rider when %s over a bad link', async (_, setting) => {
    const { platform, rider, ghosts, toEngine, time, run } = await withRider('fixed', 30, setting);
    const route = glide([3, 0], 3);
    const link = createLink({ latency: 60, jitter: 20, loss: 0.1, seed: 1 });
    run(4, () => {
      link.send({ time: time.now, position: toEngine(route(time.now / 1000).position) }, time.now);
      for (const { message } of link.receive(time.now)) ghosts.receive('a', message);
    });
    expect(platform.position()[0]).toBeCloseTo(3, 1);
    expect(Math.abs(rider.position()[0] - platform.position()[0])).toBeLessThan(0.1);
  });

  it.each([0.6, 50])('flings nothing when it teleports %d m, to touch a crate', async (x) => {
    const { car, crate, send, run } = await withCrate(x + 0.99, 'substeps', 30);
    send(still(0));
    run(0.1);
    send(still(x), { teleport: true });
    run(0.3);
    expect(car.position()[0]).toBeCloseTo(x, 3);
    expect(Math.abs(crate.position()[0] - x - 1)).toBeLessThan(0.1);
  });

  it('makes up none of its way after the physics was paused', async () => {
    const { car, crate, send, run, setPaused } = await withCrate(8.2, 'fixed', 30);
    send({ position: [0, 0], velocity: [10, 0] });
    run(0.2);
    setPaused(true);
    run(0.5);
    setPaused(false);
    run(0.2);
    expect(Math.abs(car.position()[0] - 9)).toBeLessThan(0.17);
    expect(Math.abs(crate.velocity()[0] - 10)).toBeLessThan(1);
  });

  it('flings nothing in the first frame after a hidden tab', async () => {
    const { car, crate, send, run, time } = await withCrate(1.5, 'variable', 30);
    send({ position: [0, 0], velocity: [10, 0] });
    run(0.1);
    time.now += 2000;
    run(0.3);
    expect(car.position()[0]).toBeCloseTo(24, 1);
    // The crate that it was pushing has had 0.4 s of physics, at 10 m/s at most.
    expect(crate.position()[0]).toBeLessThan(5.5);
  });

  it('wakes a crate that has fallen asleep', async () => {
    const { crate, send, run } = await withCrate(2, 'fixed', 20);
    run(3);
    send({ position: [0, 0], velocity: [5, 0] });
    run(0.6);
    expect(crate.position()[0]).toBeGreaterThan(3.8);
  });

  it('drops a sleeping rider when it teleports away', async () => {
    const { rider, send, run } = await withRider('fixed', 30);
    send(still(0));
    run(3);
    send(still(30), { teleport: true });
    run(0.5);
    expect(rider.position()).toEqual([expect.closeTo(0, 1), expect.closeTo(-0.25, 0)]);
  });

  it('stays put until its first snapshot, and falls from rest once unbound', async () => {
    const { addBox, send, run } = await setUp(physics, 'fixed', 30, { gravity: 10 });
    const box = addBox([0, 0], [1, 1]);
    box.bind('a');
    run(1.5);
    expect(box.position()).toEqual([expect.closeTo(0, 3), expect.closeTo(0, 3)]);
    send({ position: [0, 0], velocity: [10, 0] });
    run(0.2);
    box.bind('a');
    box.unbind();
    run(0.5);
    expect(box.position()).toEqual([expect.closeTo(2, 2), expect.closeTo(-1.25, 0)]);
  });
});
