import { describe, expect, it } from 'vitest';
import { character, interpolation } from '../src/index.js';
import { headingOf, LAP_MS, lapping, line } from './support/motions.js';
import { angleGap, at, between, draw, frameAt, mean, most, stream } from './support/play.js';

const still = () => [0, 0, 0];
const about = (axis, angle) => [...axis.map((x) => x * Math.sin(angle / 2)), Math.cos(angle / 2)];
const turnGap = ({ x, y, z, w }, [a, b, c, d]) => 2 * Math.acos(Math.min(1, Math.abs(x * a + y * b + z * c + w * d)));
const angleErrors = (frames, angleAt) => frames.map(({ time, angle }) => angleGap(angle, angleAt(time)));

describe('a rotation', () => {
  it.each([[Math.PI / 2], [[0, 2, 0, 2]], [{ x: 0, y: -1, z: 0, w: -1 }]])('can be given as %o', (rotation) => {
    const [frame] = draw({}, [at(0, 0, 0, { rotation })], { to: 0 });
    expect(frame.angle).toBeCloseTo(Math.PI / 2, 12);
    expect(Math.abs(frame.rotation.y)).toBeCloseTo(Math.SQRT1_2, 12);
  });

  it('is about the given up axis, where a 2D sprite faces +x', () => {
    const [turned] = draw({ up: [0, 0, 1] }, [at(0, 0, 0, { rotation: 1 })], { to: 0 });
    expect(turnGap(turned.rotation, about([0, 0, 1], 1))).toBeCloseTo(0);
    const heading = (options) => draw(options, [at(0, 0, 0, { velocity: [0, 5] })], { to: 0 })[0].angle;
    expect(heading({ up: [0, 0, 1] })).toBeCloseTo(Math.PI / 2);
    expect(heading({ up: [0, 0, 1], forward: [0, 1] })).toBeCloseTo(0);
  });

  it('never jumps at a correction', () => {
    const frames = draw({}, [at(0, 0, 0, { rotation: 0 }), at(100, 0, 100, { rotation: 1, angularVelocity: 0 })], {
      to: 1000,
    });
    expect([100, 1000].map((time) => frameAt(frames, time).angle)).toEqual([expect.closeTo(0), expect.closeTo(1)]);
  });

  it('settles on the last one reported, when silence means "stopped"', () => {
    const turning = stream(still, { to: 500, fields: (time) => ({ rotation: time / 500 }) });
    expect(draw(character(), turning, { to: 1500 }).at(-1).angle).toBeCloseTo(1, 12);
  });

  it('is not lost to a late snapshot that has none', () => {
    const packets = [at(0, 0, 0, { rotation: 2 }), at(200, 0, 200, { rotation: 2 }), at(100, 0, 210)];
    const frames = draw({ predictor: interpolation({ delay: 250 }) }, packets, { to: 500 });
    expect(most(angleErrors(frames, () => 2))).toBeCloseTo(0);
  });
});

describe('spin', () => {
  const axis = [0.6, 0, 0.8];

  it.each([
    [0.5, still],
    [100, still],
    [2, line],
    [100, line],
    [20 * Math.PI, line],
  ])('at %f rad/s is predicted and interpolated, even at over a turn per snapshot', (rate, motion) => {
    const rotationAt = (time) => about(axis, (rate * time) / 1000);
    const fields = (time) => ({ rotation: rotationAt(time), angularVelocity: axis.map((x) => x * rate) });
    for (const [options, delay] of [
      [{}, 0],
      [{ predictor: interpolation({ delay: 500 }) }, 500],
    ]) {
      const frames = between(draw(options, stream(motion, { to: 9000, delay: 300, fields }), { to: 9000 }), 2000);
      expect(most(frames.map(({ time, rotation }) => turnGap(rotation, rotationAt(time - delay))))).toBeLessThan(0.01);
    }
  });

  it('is estimated when only angles are sent', () => {
    const packets = stream(still, { to: 5000, delay: 300, fields: (time) => ({ rotation: time / 200 }) });
    expect(most(angleErrors(between(draw({}, packets, { to: 5000 }), 2000), (time) => time / 200))).toBeLessThan(0.01);
  });
});

describe('a heading', () => {
  const laterLaps = (fields) => {
    const packets = stream(lapping, { to: 3 * LAP_MS, delay: 1000, fields });
    return between(draw({}, packets, { to: 3 * LAP_MS, step: 50 }), 1.5 * LAP_MS);
  };

  // Holding the last heading would be out by up to 0.8 rad, and by 0.33 on average.
  it.each([
    ['is sent', 0, (time) => ({ rotation: headingOf(lapping, time) })],
    ['is not sent', 0, undefined],
    ['is of a model built facing backwards', Math.PI, (time) => ({ rotation: headingOf(lapping, time) + Math.PI })],
  ])('that %s turns with the path through corners', (_, offset, fields) => {
    const misses = angleErrors(laterLaps(fields), (time) => headingOf(lapping, time) + offset);
    expect(mean(misses)).toBeLessThan(0.04);
    expect(most(misses)).toBeLessThan(0.25);
  });

  it('stays put on a body that strafes round corners', () => {
    expect(
      most(
        angleErrors(
          laterLaps(() => ({ rotation: Math.PI / 2 })),
          () => Math.PI / 2,
        ),
      ),
    ).toBeLessThan(0.01);
  });

  it('is kept when the entity stops', () => {
    const packets = [...stream(line, { to: 1000 }), at(1100, 10.5, 1150, { velocity: [0, 0] })];
    expect(most(angleErrors(draw({}, packets, { to: 4000 }), () => Math.PI / 2))).toBeLessThan(0.01);
  });

  it('goes over the top of a loop with no yaw or roll', () => {
    const looping = (time) => [0, -50 * Math.cos(time / 1000), 50 * Math.sin(time / 1000)];
    const rotationAt = (time) => about([1, 0, 0], -time / 1000);
    const packets = stream(looping, { to: 12_000, delay: 300, fields: (time) => ({ rotation: rotationAt(time) }) });
    const frames = between(draw({}, packets, { to: 12_000 }), 1000);
    expect(most(frames.map(({ time, rotation }) => turnGap(rotation, rotationAt(time))))).toBeLessThan(0.3);
  });
});
