import { describe, expect, it } from 'vitest';
import { character } from '../src/index.js';
import { between, draw, frameAt, least, most, positionsOnly, stream } from './support/play.js';

/** The height, `seconds` after leaving the ground at `speed`. */
const flight = (seconds, speed, gravity) =>
  seconds > 0 ? Math.max(0, seconds * (speed - (gravity * seconds) / 2)) : 0;

/** Each puts a distance along the floor and a height above it into a game's own axes, and reads the height back. */
const WORLDS = [
  ['y up', {}, (x, h) => [x, h, 0], ({ y }) => y],
  ['y down, as on a screen', { up: [0, 0, 1] }, (x, h) => [x, 500 - h, 0], ({ y }) => 500 - y],
  ['y up, in 3D', {}, (x, h) => [0.6 * x, h + 7, 0.8 * x], ({ y }) => y - 7],
  ['z up', { up: [0, 0, 1] }, (x, h) => [0.6 * x, 0.8 * x, h], ({ z }) => z],
];

describe.each(WORLDS)('with %s', (world, axes, place, heightOf) => {
  describe.each([
    ['with velocities', undefined],
    ['from positions only', positionsOnly],
  ])('%s,', (_, fields) => {
    /** The frames of 'a', who sets out after each of the others has been along the floor. */
    function watch(others, height, { speed, delay, seconds = 6 }) {
      const packets = [...others, height].flatMap((heightAt, i) => {
        const from = i * 1000 * (seconds + 1);
        const motion = (time) => place((speed * (time - from)) / 1000, heightAt((time - from) / 1000));
        return stream(motion, {
          id: i < others.length ? i : 'a',
          from,
          to: from + 1000 * seconds,
          interval: 50,
          delay,
          fields,
        });
      });
      const start = others.length * 1000 * (seconds + 1);
      const frames = draw({ ...character(), ...axes }, packets, { to: start + 1000 * seconds });
      return frames.map((frame) => ({ time: frame.time - start, height: heightOf(frame) }));
    }
    const heights = (frames) => frames.map(({ height }) => height);
    const hopping =
      (period, phase = 0) =>
      (t) =>
        flight((t + phase) % period, 600, 1800);
    const onceAt = (start) => (t) => flight(t - start, 600, 1800);
    const level = () => 0;

    it.each([
      ['hopped along it', [hopping(1)]],
      ['hopped along it without a pause', [hopping(2 / 3)]],
      ['jumped once', [onceAt(3)]],
      ['hopped along it, each in their own time', [hopping(1), hopping(1, 0.25), hopping(1, 0.6)]],
      ['jumped where another did not', [onceAt(3), level]],
    ])('floors: one who walks does not jump because others %s', (_, others) => {
      for (const delay of [150, 1000]) {
        expect(most(heights(watch(others, level, { speed: 220, delay })).map(Math.abs))).toBeLessThan(1);
      }
    });

    it('floors: a ramp that has thrown everyone up is foreseen', () => {
      const frames = watch([onceAt(3), onceAt(3), onceAt(3)], onceAt(3), { speed: 220, delay: 500, seconds: 12 });
      // It is 100 up, and the newest snapshot is from the ground. With y down, the forecast falls just short of half.
      expect(frameAt(frames, 3330).height).toBeGreaterThan(world.startsWith('y down') ? 47 : 50);
    });

    it.each([100, 300])('floors: a jump lands on the height that it left, at %i ms', (delay) => {
      const frames = watch([], (t) => flight(t - 2, 8, 20), { speed: 4, delay });
      expect(most(heights(frames))).toBeGreaterThan(1);
      expect(least(heights(frames))).toBeGreaterThan(-0.15);
    });

    it('floors: a jump off a ledge is followed down once it is seen below the ledge', () => {
      const falling = (t) => (t < 2 ? 0 : Math.max(-6, (t - 2) * (8 - 10 * (t - 2))));
      const frames = between(watch([], falling, { speed: 4, delay: 100 }), 3150);
      expect(frameAt(frames, 3150).height).toBeLessThan(-3);
      expect(frames.at(-1).height).toBeCloseTo(-6, 3);
    });
  });
});

it('a floor is forgotten at a teleport', () => {
  const motion = (time) => {
    const t = time / 1000;
    return t < 3.99 ? [4 * t, flight(t % 1.5, 8, 20), 0] : [1000 + 4 * t, 10 - 10 * (t - 4) ** 2, 0];
  };
  const packets = stream(motion, {
    to: 5500,
    interval: 50,
    delay: 150,
    fields: (time) => ({ teleport: time === 4000 }),
  });
  expect(frameAt(draw(character(), packets, { to: 5500 }), 5130).y).toBeLessThan(-2);
});

it('floors: in a lag spike, a car on the flat still follows its route down a hill', () => {
  const road = (time) => [time / 50, -(Math.max(0, time - 8000) ** 2) / 4e6, 0];
  const packets = [
    ...stream(road, { id: 'ahead', to: 20_000 }),
    ...stream((time) => road(time - 21_000), { from: 21_000, to: 28_000 }),
  ];
  expect(frameAt(draw({}, packets, { to: 32_000, step: 50 }), 32_000).y).toBeCloseTo(road(11_000)[1], 0);
});
