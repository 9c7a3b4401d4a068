import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createInterpolator, createRemotes } from '../src/index.js';
import { spiky, straightLineFrames, untimed } from './support/links.js';
import { seeded } from './support/motions.js';
import { between, draw, errors, least, listening, mean, most, play, steps } from './support/play.js';

const SPEED = 20;
const car = (time) => [(SPEED * time) / 1000, 0, 0];
const bend = (time) => [100 * Math.sin(time / 5000), 0, 100 * Math.cos(time / 5000)];

describe('snapshots with no time', () => {
  const BURSTS = [1787, 1787, 1822, 2218, 2218, 2227, 2227, 2262, 2262, 3342, 3342]
    .concat(Array(5).fill(3366), Array(4).fill(3369), 3905, Array(5).fill(3950))
    .map((ms) => 7000 + ms);
  const delay = (time) => (BURSTS[(time - 8300) / 100] ?? time + 80) - time;

  it('stay near through the bursts of a mobile link', () => {
    const frames = draw({ latency: 80 }, untimed(car, { to: 15_000, delay }), { to: 15_000 });
    expect(most(errors(between(frames, 1000), car))).toBeLessThan(5);
  });

  it.each([1, 2, 3])('neither run backwards nor pop under jitter at 60 Hz, seed %i', (seed) => {
    const random = seeded(seed);
    const packets = untimed(car, { interval: 1000 / 60, to: 20_000, delay: () => 65 + 30 * random() });
    const frames = draw({ latency: 80 }, packets, { to: 20_000 });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
    expect(most(steps(frames))).toBeLessThan(0.5);
    expect(most(steps(between(frames, 1500)).map((step) => Math.abs(step - 0.2)))).toBeLessThan(0.03);
  });

  it('count the ones that were lost', () => {
    const random = seeded(4);
    const packets = untimed(car, { to: 20_000 }).filter((_, i) => i < 10 || random() > 0.2);
    expect(most(errors(between(draw({ latency: 80 }, packets, { to: 20_000 }), 2000), car))).toBeLessThan(0.5);
  });

  it.each([6200, 6400, 6900])('count one that was lost in a jump, at %i ms', (lost) => {
    function runner(time) {
      const flight = (time % 1500) / 1000;
      return [0.16 * time, Math.max(0, 420 * flight - 550 * flight ** 2), 0];
    }
    const packets = untimed(runner, { to: 9000 }).filter((_, i) => i !== lost / 100);
    const frames = draw({ latency: 80, delay: 'auto', interval: 100 }, packets, { to: 9000 });
    expect(least(steps(between(frames, 3000)))).toBeGreaterThan(0);
  });

  it.each([
    [100, 50],
    [50, 200],
  ])('follow a sender that goes from one each %i ms to one each %i', (first, then) => {
    const times = Array.from({ length: 400 }, (_, i) => Math.min(i, 60) * first + Math.max(0, i - 60) * then);
    const packets = times.map((time) => ({ arrivedAt: time + 80, snapshot: { position: car(time) } }));
    const frames = draw({ latency: 80 }, packets, { to: 15_000 });
    expect(most(errors(between(frames, 60 * first + 1500), car))).toBeLessThan(2);
  });

  it('follow a link whose latency rises for good', () => {
    const packets = untimed(car, { to: 15_000, delay: (time) => (time < 5000 ? 80 : 380) });
    let now = 0;
    const remotes = createRemotes({ latency: () => (now < 5500 ? 80 : 380) });
    const frames = play(remotes, packets, { to: 15_000, each: (time) => (now = time) });
    expect(most(errors(between(frames, 9000), car))).toBeLessThan(1);
  });

  it('are never further off than a straight line that is told the interval, plus one interval', () => {
    const link = fc.record({
      seed: fc.nat(),
      interval: fc.constantFrom(1000 / 60, 1000 / 30, 50, 100, 200),
      latency: fc.integer({ min: 0, max: 300 }),
      jitter: fc.integer({ min: 0, max: 200 }),
      spikes: fc.array(fc.record({ at: fc.integer({ min: 3000, max: 12_000 }), ms: fc.nat(4000) }), { maxLength: 5 }),
      motion: fc.constantFrom(car, bend),
    });
    fc.assert(
      fc.property(link, ({ motion, ...link }) => {
        const { interval, latency } = link;
        const packets = untimed(motion, { interval, to: 14_000, delay: spiky(link) });
        // The line never gives up on a silent entity, so nor may we. And we need two seconds to learn what it is told.
        const frames = between(draw({ latency, horizon: Infinity }, packets, { to: 14_000, step: 20 }), 2000 + latency);
        const times = frames.map(({ time }) => time);
        const limit = most(errors(straightLineFrames(packets, times, link), motion)) + (SPEED * interval) / 1000;
        expect(most(errors(frames, motion))).toBeLessThanOrEqual(limit);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('never move an entity much faster than it has been seen to, however they are bunched', () => {
    const gaps = fc.array(fc.oneof(fc.constant(0), fc.nat(10), fc.nat(400)), { minLength: 40, maxLength: 40 });
    fc.assert(
      fc.property(gaps, (gaps) => {
        const packets = untimed(car, { to: 12_000, delay: (time) => 80 + (time < 3000 ? 0 : 600) });
        let arrivedAt = 3080;
        gaps.forEach((gap, i) => {
          arrivedAt = Math.max(arrivedAt + gap, 3080 + 100 * i);
          packets[30 + i].arrivedAt = arrivedAt;
        });
        const remotes = createRemotes({ latency: 80, convergence: false });
        const frames = between(play(remotes, packets.slice(0, 70), { to: arrivedAt + 500 }), 3000);
        expect(most(frames.map(({ velocity }) => velocity.x))).toBeLessThan(2 * SPEED);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('are interpolated at a steady speed under jitter', () => {
    const packets = untimed(car, {
      interval: 50,
      to: 20_000,
      delay: spiky({ seed: 5, latency: 60, jitter: 40, spikes: [] }),
    });
    const moves = steps(between(play(createInterpolator(), packets, { to: 20_000 }), 3000));
    expect(mean(moves.map((move) => Math.abs(move - 0.2)))).toBeLessThan(0.01);
  });
});

describe('a latency that is never stated', () => {
  function warningsWith(options) {
    const { remotes, warnings } = listening(options);
    play(remotes, untimed(car, { to: 3000 }), { to: 3000 });
    return warnings;
  }

  it('gets one warning, which names the remedies', () => {
    expect(warningsWith({})).toEqual([expect.stringMatching(/no "time".*createClock\(\).*"latency"/)]);
  });

  it('gets none with `latency: 0`', () => expect(warningsWith({ latency: 0 })).toEqual([]));
});
