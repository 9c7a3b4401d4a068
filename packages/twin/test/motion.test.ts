import { createCourse, createRoutes } from '@ghostline/core';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { createMotionTwin } from '../src/index.js';
import { applyCorrection } from '../src/motion/correction.js';
import { packWeights, unpackWeights } from '../src/network/weights.js';
import { trainMotion } from '../src/train/index.js';

const tickRate = 10;
const at = (x, z) => ({ x, y: 0, z });
const gap = (a, b) => Math.hypot(a.position.x - b.position.x, a.position.z - b.position.z);

/** A car that slows for the tight ends of an oval, and takes 20 s a lap. */
function drive(length, width, ticks) {
  const spin = Math.PI / 10;
  const stateAt = (angle) => ({
    position: at(length * Math.sin(angle), width * Math.cos(angle)),
    velocity: at(spin * length * Math.cos(angle), -spin * width * Math.sin(angle)),
  });
  const points = Array.from({ length: 100 }, (_, i) => stateAt((Math.PI * i) / 50).position);
  const states = Array.from({ length: ticks }, (_, tick) => stateAt((spin * tick) / tickRate));
  const name = `${length} by ${width}`;
  return { race: name, driver: name, world: createCourse(points, { closed: true }), states };
}

/** The mean error after an outage of 1.5 s, begun at each tick from `from` on. */
function errorOf(options, { states }, from = 10) {
  const twin = createMotionTwin({ tickRate, ...options });
  const errors = states.slice(0, -15).map((state, tick) => {
    twin.observe('ann', tick, state);
    return gap(twin.predict('ann', tick + 15), states[tick + 15]);
  });
  return errors.slice(from).reduce((sum, error) => sum + error) / (errors.length - from);
}

describe('a motion twin', () => {
  const moving = (z) => ({ position: at(0, z), velocity: at(0, 20) });
  function following(options) {
    const twin = createMotionTwin({ tickRate, ...options });
    for (let tick = 0; tick <= 20; tick++) twin.observe(1, tick, moving(2 * tick));
    return twin;
  }

  it('plays on up to its limit, for players that it knows', () => {
    const twin = following({ limit: 10 });
    expect(twin.predict('1', 30).position.z).toBeCloseTo(60, 0);
    expect([twin.predict(1, 31), twin.predict(1, 20), twin.predict(2, 25)]).toEqual([undefined, undefined, undefined]);
    twin.remove(1);
    expect(twin.predict(1, 25)).toBeUndefined();
  });

  it('takes late ticks after predicting past them', () => {
    const [asked, unasked] = [following(), following()];
    asked.predict(1, 40);
    for (const twin of [asked, unasked]) twin.observe(1, 21, { position: at(0, 41.9), velocity: at(0, 18) });
    expect(asked.predict(1, 30)).toEqual(unasked.predict(1, 30));
    expect(asked.predict(1, 30).position.z).toBeLessThan(59);
  });

  it('ignores an old tick, and warns of a state that is not finite', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const twin = following();
    twin.observe(1, 5, moving(900));
    twin.observe(1, 21, moving(Number.NaN));
    expect(twin.predict(1, 30)).toEqual(following().predict(1, 30));
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });

  it('follows routes that others have driven', () => {
    const routes = createRoutes();
    const first = errorOf({ routes }, drive(120, 40, 180));
    errorOf({ routes }, drive(120, 40, 420));
    expect(errorOf({ routes }, drive(120, 40, 180))).toBeLessThan(first / 2);
  });

  it.each([
    [{ tickRate: 0 }, '"tickRate"'],
    [{ course: [] }, 'createCourse'],
    [{ routes: {} }, 'createRoutes'],
    [{ weights: {} }, 'given with "weights"'],
    [{ horizon: 1 }, 'no option "horizon"'],
  ])('refuses %j', (options, message) => {
    expect(() => createMotionTwin({ tickRate, ...options })).toThrow(message);
  });
});

it('grows a correction from nothing, and holds it after the last knot', () => {
  const correction = [3, 3, 7, 7, 9].map((x) => ({ x, z: 0 }));
  const corrected = [0.1, 0.8, 5].map((seconds) => {
    const motion = { position: at(0, 0), velocity: at(0, 0) };
    applyCorrection(motion, correction, seconds, 1);
    return [motion.position.x, motion.velocity.x].map((value) => Number(value.toFixed(6)));
  });
  expect(corrected).toEqual([
    [1, 10],
    [5, 10],
    [9, 0],
  ]);
});

describe('a trained motion twin', () => {
  const data = { tickRate, training: [drive(100, 30, 200), drive(140, 50, 200)], validation: [drive(110, 45, 200)] };
  const unseen = drive(120, 40, 200);
  let weights = {};
  beforeAll(async () => {
    weights = JSON.parse(JSON.stringify(await trainMotion({ ...data, rounds: 1 })));
  }, 60_000);

  it('has less error on a course that it never saw, driven either way', () => {
    const reversed = createCourse([...unseen.world.points].reverse(), { closed: true });
    for (const course of [unseen.world, reversed]) {
      expect(errorOf({ course, weights }, unseen)).toBeLessThan(errorOf({ course }, unseen) / 2);
    }
  });

  it('stops using a network that misleads', () => {
    const { weights: shape, arrays } = unpackWeights(weights);
    // The outputs' means: every forecast is put 20 m further on.
    arrays[2].fill(20);
    const { values } = packWeights(shape.encoding, shape, arrays);
    const misleading = { course: unseen.world, weights: { ...weights, values } };
    expect(errorOf(misleading, drive(120, 40, 20), 0)).toBeGreaterThan(5);
    expect(errorOf(misleading, unseen, 60)).toBeLessThan(1.2 * errorOf({ course: unseen.world }, unseen, 60));
  });

  it('leaves a parked car where it is', () => {
    const twin = createMotionTwin({ tickRate, course: unseen.world, weights });
    const parked = { position: at(0, 43), velocity: at(0, 0) };
    for (let tick = 0; tick < 10; tick++) twin.observe(1, tick, parked);
    expect(gap(twin.predict(1, 29), parked)).toBeLessThan(0.001);
  });

  it("refuses another encoding's weights", () => {
    const options = { tickRate, course: unseen.world, weights: { ...weights, encoding: 'bead 1' } };
    expect(() => createMotionTwin(options)).toThrow('must be "ghostline motion 1"');
  });

  it('refuses a leak into validation, short recordings and a missing course', async () => {
    await expect(trainMotion({ ...data, validation: data.training })).rejects.toThrow('each validation race');
    await expect(trainMotion({ ...data, validation: [drive(90, 30, 20)] })).rejects.toThrow('over 2 s long');
    await expect(trainMotion({ ...data, training: [{ ...unseen, world: undefined }] })).rejects.toThrow('createCourse');
  });
});
