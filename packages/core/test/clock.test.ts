import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createClock } from '../src/index.js';

const OFFSET = 1.7e12;

/** Pings a server every `period` ms, and reads the clock every `frame` ms. `legs` gives each ping's two delays. */
function simulate({ legs, server = (time) => time + OFFSET, duration = 30_000, period = 500, frame = 10 }) {
  const pings = [];
  for (let sentAt = 0; sentAt < duration; sentAt += period) {
    const [out, back] = legs(sentAt);
    pings.push([sentAt, server(sentAt + out), sentAt + out + back]);
  }
  pings.sort((a, b) => a[2] - b[2]);
  const clock = createClock();
  const frames = [];
  for (let time = 0; time < duration; time += frame) {
    while (pings[0]?.[2] <= time) clock.sample(...pings.shift());
    const shared = clock.sharedTime(time);
    if (clock.synced) frames.push({ time, shared, error: shared - server(time), roundTrip: clock.roundTrip });
  }
  const after = (start) => frames.filter(({ time }) => time >= start);
  const paces = frames.slice(1).map(({ shared }, i) => (shared - frames[i].shared) / frame);
  return {
    clock,
    frames,
    after,
    paces,
    worst: (start) => Math.max(...after(start).map(({ error }) => Math.abs(error))),
  };
}

describe('a clock', () => {
  it('tells local time until the first ping, and then the middle of it', () => {
    const clock = createClock();
    expect([clock.synced, clock.sharedTime(5), clock.roundTrip]).toEqual([false, 5, 0]);
    expect(clock.sample(100, 9000, 180)).toBe(true);
    expect([clock.synced, clock.sharedTime(200), clock.roundTrip, clock.jitter]).toEqual([true, 9060, 80, 0]);
  });

  it('steers up to snapAbove, and jumps beyond', () => {
    const afterError = (error) => {
      const clock = createClock();
      clock.sample(0, 500, 1000);
      clock.sample(1000, 1000 + error, 1000);
      return [clock.sharedTime(1000), clock.sharedTime(1100), clock.sharedTime(9000)];
    };
    expect(afterError(200)).toEqual([1000, 1105, 9200]);
    expect(afterError(201)).toEqual([1201, 1301, 9201]);
    expect(afterError(-200)).toEqual([1000, 1095, 8800]);
    expect(afterError(-201)).toEqual([1000, 1025, 8799]);
  });

  it.each([
    ['ping', [3000, 50]],
    ['reply', [50, 3000]],
  ])('recovers from a first %s that is 3 s late, never running backwards', (_, first) => {
    const { frames, worst, paces } = simulate({ period: 3100, legs: (sentAt) => (sentAt === 0 ? first : [50, 50]) });
    expect(Math.abs(frames[0].error)).toBe(1475);
    expect(worst(5300)).toBeLessThan(1);
    expect(Math.min(...paces)).toBeGreaterThan(0.2);
  });

  it('sees braking through while pings keep coming', () => {
    const { worst } = simulate({ period: 100, legs: (sentAt) => [Math.max(50, 3000 - sentAt * 0.9), 50] });
    expect(worst(5500)).toBeLessThan(1);
  });

  it.each([1.001, 0.999])('follows a server whose clock runs at %d', (pace) => {
    const { worst, paces } = simulate({ duration: 600_000, frame: 50, legs: () => [50, 50], server: (t) => t * pace });
    expect(worst(0)).toBeLessThan(2);
    expect(Math.min(...paces)).toBeGreaterThan(0.99);
  });

  it('follows a lasting change of the round trip within seconds, and keeps the time', () => {
    const { after, worst } = simulate({ legs: (sentAt) => (sentAt < 10_000 ? [20, 20] : [200, 200]) });
    expect(after(9990)[0].roundTrip).toBe(40);
    expect(new Set(after(14_000).map(({ roundTrip }) => roundTrip))).toEqual(new Set([400]));
    expect(worst(0)).toBeLessThan(1);
  });

  it('is not pulled by jitter that is all on one leg', () => {
    // Averaging these pings would be 50 ms out.
    const { worst, clock } = simulate({ period: 250, legs: (sentAt) => [30, 30 + (((sentAt / 250) * 73) % 200)] });
    expect(worst(5000)).toBeLessThan(10);
    expect(clock.jitter).toBeGreaterThan(30);
    expect(clock.jitter).toBeLessThan(70);
  });

  it('is unmoved by a 10 s stall and the burst that ends it', () => {
    const legs = (sentAt) => [25, sentAt > 5000 && sentAt < 15_000 ? 15_000 - sentAt : 25];
    const { worst, frames } = simulate({ period: 250, legs });
    expect(worst(0)).toBeLessThan(5);
    expect(Math.max(...frames.map(({ roundTrip }) => roundTrip))).toBe(50);
  });

  it('ignores one wild stamp, but follows a clock that was set', () => {
    const legs = () => [20, 20];
    const wild = simulate({ legs, server: (time) => (time === 5020 ? 9e9 : time), frame: 50 });
    expect(wild.worst(0)).toBe(0);
    for (const jump of [60_000, -60_000]) {
      expect(simulate({ legs, server: (time) => time + (time > 5000 ? jump : 0) }).worst(6100)).toBeLessThan(1);
    }
  });

  it('refuses bad and repeated pings without a trace', () => {
    const clock = createClock();
    const bad = [[Number.NaN, 1, 2], [0, Number.POSITIVE_INFINITY, 2], [0, '1', 2], [5, 1, 2], [0, 1e300, 2], []];
    for (const ping of bad) expect(clock.sample(...ping)).toBe(false);
    expect(clock.synced).toBe(false);
    clock.sample(0, 1000, 20);
    expect(clock.sample(0, 1000, 900)).toBe(false);
    expect([clock.sharedTime(1000), clock.roundTrip]).toEqual([1990, 20]);
    expect(() => createClock({ snapAbove: -1 })).toThrow(/"snapAbove"/);
  });

  it('never runs backwards and ignores the frame rate, on any delays', () => {
    const delay = fc.integer({ min: 0, max: 4000 });
    fc.assert(
      fc.property(fc.array(fc.tuple(delay, delay), { minLength: 30, maxLength: 30 }), (delays) => {
        const scenario = { duration: 15_000, legs: (sentAt) => delays[sentAt / 500] };
        const fast = simulate(scenario);
        expect(Math.min(...fast.paces)).toBeGreaterThan(0);
        expect(simulate({ ...scenario, frame: 370 }).frames).toEqual(
          fast.frames.filter(({ time }) => time % 370 === 0),
        );
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('tells the same time for a frame stamped before the newest ping', () => {
    const clock = createClock();
    clock.sample(0, 3000, 3050);
    clock.sample(3050, 3100, 3150);
    const before = clock.sharedTime(3390);
    clock.sample(3300, 3350, 3400);
    expect(clock.sharedTime(3390)).toBe(before);
  });
});
