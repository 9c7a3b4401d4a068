import { describe, expect, it } from 'vitest';
import { straightLine } from '../src/index.js';
import { headingOf } from './support/motions.js';
import { angleGap, between, draw, frameAt, mean, most, stream } from './support/play.js';

/** Half a radian a second, at 10 m/s. */
const circling = (time) => [20 * Math.sin(time / 2000), 0, 20 * Math.cos(time / 2000)];
const still = () => [0, 0, 0];
/** In radians per second, between frames 10 ms apart. */
const turnRates = (frames) => frames.slice(1).map(({ angle }, i) => 100 * angleGap(angle, frames[i].angle));

/** A straight line whose velocity is scaled by `factor(lead, snapshot time)`. */
const distorted = (factor) => ({
  name: 'distorted',
  createTracker(context) {
    const inner = straightLine().createTracker(context);
    return {
      observe: (observation) => inner.observe(observation),
      sample(time, out) {
        inner.sample(time, out);
        const k = factor(time - context.history.time(0), context.history.time(0));
        for (const axis of 'xyz') out.velocity[axis] *= k;
      },
    };
  },
});

describe.each([
  ['is sent', (time) => ({ rotation: headingOf(circling, time) })],
  ['faces the way of travel', undefined],
])('a rotation that %s never flips', (_, fields) => {
  it.each([
    ['reverses', (lead) => (1050 - lead) / 50],
    ['trembles about rest', (lead) => 0.2 * Math.sin(lead / 20)],
    ['changes wholly with each snapshot', (_, time) => (time % 200 ? 1 : -1)],
  ])('when the predicted path %s', (_, factor) => {
    const packets = stream(circling, { to: 4000, delay: 1000, fields });
    // With a long delay, the prediction starts when the snapshots run out.
    for (const delay of [0, 1500]) {
      const frames = draw({ predictor: distorted(factor), delay }, packets, { to: 7000 });
      expect(most(turnRates(frames))).toBeLessThan(1.05);
    }
  });
});

describe('a drawn rotation', () => {
  const LINE = { predictor: straightLine() };
  const misses = (angleAt, delay) => {
    const packets = stream(still, { to: 8000, interval: 50, delay, fields: (time) => ({ rotation: angleAt(time) }) });
    return between(draw(LINE, packets, { to: 8000 }), 3000).map(({ time, angle }) => angleGap(angle, angleAt(time)));
  };

  it('turns as quickly as the entity has been seen to', () => {
    const packets = stream(still, {
      to: 2000,
      fields: (time) => ({ rotation: time < 1000 ? 0 : 2, angularVelocity: 0 }),
    });
    expect(frameAt(draw(LINE, packets, { to: 2000 }), 1200).angle).toBeCloseTo(2);
  });

  it.each([0, 80, 400])('snaps at a teleport, with a delay of %d ms', (delay) => {
    const fields = (time) => ({ rotation: time < 1000 ? 0 : 2, teleport: time === 1000 });
    const frames = draw({ ...LINE, delay }, stream(still, { to: 2000, fields }), { to: 2000 });
    const shownAt = 1000 + Math.max(50, delay);
    expect([shownAt - 10, shownAt].map((time) => frameAt(frames, time).angle)).toEqual([0, expect.closeTo(2)]);
  });

  it('soon faces its new way after a delayed teleport', () => {
    const respawning = (time) => (time < 950 ? [time / 100, 0, 0] : [0, 0, time / 100]);
    const packets = stream(respawning, { to: 2000, fields: (time) => ({ teleport: time === 1000 }) });
    expect(frameAt(draw({ ...LINE, delay: 300 }, packets, { to: 2000 }), 1450).angle).toBeCloseTo(0);
  });

  it('does not depend on the frame rate', () => {
    const packets = stream(circling, { to: 2000, delay: 1000, fields: (time) => ({ rotation: Math.sin(time / 200) }) });
    const [often, seldom] = [10, 700].map((step) => draw({}, packets, { to: 3500, step }).at(-1).angle);
    expect(seldom).toBeCloseTo(often, 9);
  });

  it('carries on a lasting spin, and not a flick', () => {
    const weaving = (time) => Math.sin(time / 800);
    // Holding the last rotation would be out by 0.14 rad.
    expect(mean(misses(weaving, 150))).toBeLessThan(0.06);
    const flicking = (time) => 0.5 * (Math.floor(time / 700) % 2);
    // A constant spin would be out by 3 rad.
    expect(most(misses(flicking, 300))).toBeLessThan(0.7);
  });
});
