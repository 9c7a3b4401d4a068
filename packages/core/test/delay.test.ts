import { describe, expect, it } from 'vitest';
import { createAdapter } from '../src/adapter/index.js';
import { character, createRemotes, cubicSpline, interpolation, straightLine } from '../src/index.js';
import { line, WALKERS } from './support/motions.js';
import { at, between, draw, errors, frameAt, least, mean, most, play, steps, stream, xs } from './support/play.js';

const LINE = { predictor: straightLine() };
const positionsOnly = () => ({ velocity: undefined });

/** Frames with `lag`: how far the shown time is behind the draw time, on a sender's clock that is `ahead` of it. */
function watch(options, packets, { each, ahead = 0, ...timing }) {
  const remotes = createRemotes({ ...LINE, ...options });
  const shown = new Map();
  const note = (now) => {
    shown.set(now, remotes.shownTime('a') - ahead);
    each?.(remotes, now);
  };
  const frames = play(remotes, packets, { ...timing, each: note });
  return frames.map((frame) => ({ ...frame, lag: frame.time - shown.get(frame.time) }));
}
const lags = (frames) => frames.map(({ lag }) => lag);
const lateBy = (delay, motion) => (time) => motion(time - delay);

describe('a fixed delay', () => {
  it.each([-1, Number.NaN, Infinity, 'fast', true])('of %o is refused', (delay) => {
    expect(() => createRemotes({ delay })).toThrow(/"delay".*or 'auto'/);
    expect(() => createRemotes().configure('a', { delay })).toThrow(/"delay"/);
  });

  it.each([0, 30, 80, 400])('of %d ms draws that moment, and tells it', (delay) => {
    const frames = between(watch({ delay }, stream(line, { to: 2000 }), { to: 2000 }), 600);
    expect(most(errors(frames, lateBy(delay, line)))).toBeLessThan(1e-9);
    expect(new Set(lags(frames))).toEqual(new Set([delay]));
  });

  it('has no shown time for an unknown id', () => expect(createRemotes().shownTime('a')).toBeUndefined());

  it('tells the tracker the shorter lead', () => {
    const ages = [];
    const observe = ({ age }) => ages.push(age);
    const predictor = { name: 'spy', createTracker: () => ({ observe, sample() {} }) };
    draw({ predictor, delay: 80 }, stream(line, { to: 200 }), { to: 300 });
    expect(ages).toEqual([-30, -30, -30]);
  });

  it.each([[{}], [{ predictor: false }], [{ ...LINE, convergence: cubicSpline() }]])(
    'of 2 s at 60 Hz interpolates position, rotation and data under %o',
    (options) => {
      const walker = WALKERS.dodges(1);
      const fields = (time) => ({ rotation: Math.sin(time / 300), data: time });
      const packets = stream(walker, { to: 4000, interval: 16, fields });
      const frames = between(draw({ ...options, delay: 2000 }, packets, { to: 4000 }), 2100);
      expect(most(errors(frames, lateBy(2000, walker)))).toBeLessThan(0.005);
      expect(most(frames.map(({ time, angle }) => Math.abs(angle - Math.sin((time - 2000) / 300))))).toBeLessThan(
        0.001,
      );
      for (const { time, data } of frames) expect(data).toBe(16 * Math.floor((time - 2000) / 16));
    },
  );

  it.each([80, 400])('of %d ms shows a teleport at its time, and nothing inside it', (delay) => {
    const jumping = (time) => [time / 100 + (time >= 1000 ? 500 : 0), 0, 0];
    const fields = (time) => ({ velocity: [10, 0], teleport: time === 1000 });
    const frames = draw({ ...LINE, delay }, stream(jumping, { to: 2000, fields }), { to: 2000 });
    expect(most(xs(between(frames, 0, 990 + delay)))).toBeLessThanOrEqual(10);
    expect(most(errors(between(frames, 1000 + delay), lateBy(delay, jumping)))).toBeLessThan(1e-9);
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
  });

  it('fills a hole with a late snapshot, with no jump if the hole is being drawn', () => {
    const packets = (arrivedAt) => [at(0, 0), at(100, 0), at(300, 0), at(400, 0), at(200, 1, arrivedAt)];
    expect(frameAt(draw({ ...LINE, delay: 400 }, packets(410), { to: 700 }), 600).x).toBeCloseTo(1);
    const frames = draw({ ...LINE, delay: 400 }, packets(580), { to: 700 });
    expect(frameAt(frames, 580).x).toBeCloseTo(0);
    expect(most(xs(frames))).toBeGreaterThan(0.1);
  });

  it('hands over with no jump to a tracker that starts beside its snapshot', () => {
    const sample = (time, { position }) => Object.assign(position, { x: time / 100 + 3, y: 0, z: 0 });
    const predictor = { name: 'beside', createTracker: () => ({ observe() {}, sample }) };
    const frames = draw({ predictor, delay: 80 }, stream(line, { to: 1000 }), { to: 1000 });
    expect(most(steps(frames).map(Math.abs))).toBeLessThan(1);
  });

  it('keeps an even pace through bursts of snapshots with no time', () => {
    const link = { to: 4000, interval: 50, delay: (time) => (time % 100 ? 2 : 50) };
    const packets = stream(line, { ...link, fields: () => ({ time: undefined, velocity: undefined }) });
    const moves = steps(between(draw({ ...LINE, delay: 300 }, packets, { to: 4000 }), 2000));
    expect([least(moves), most(moves)]).toEqual([expect.closeTo(0.1, 1), expect.closeTo(0.1, 1)]);
  });

  it('holds still through a pause in sending', () => {
    const packets = [...stream(() => [0, 0, 0], { to: 500, fields: positionsOnly }), at(2000, 1, 2050)];
    const frames = draw({ ...character(), delay: 400 }, packets, { to: 2600 });
    expect(most(xs(between(frames, 0, 2300)))).toBe(0);
    expect(frameAt(frames, 2400).x).toBeCloseTo(1);
  });

  it('does not turn a resting entity before it is seen to set off', () => {
    const cornering = (time) => [Math.min(time, 500) / 100, 0, Math.max(0, time - 1000) / 100];
    const frames = draw({ ...LINE, delay: 600 }, stream(cornering, { to: 2500, fields: positionsOnly }), { to: 2500 });
    expect(frameAt(frames, 1400).angle).toBeCloseTo(Math.PI / 2);
    expect(frameAt(frames, 2200).angle).toBeCloseTo(0);
  });

  it('is ignored by a tracker that draws the past itself', () => {
    const options = { predictor: interpolation({ delay: 200 }), delay: 500 };
    const frame = watch(options, stream(line, { to: 1000 }), { to: 1000 }).at(-1);
    expect([frame.lag, frame.x]).toEqual([200, expect.closeTo(8)]);
  });

  it('counts in the error, and leaves the age alone', () => {
    const remotes = createRemotes({ ...LINE, delay: 200 });
    play(remotes, stream(line, { to: 5000 }), { to: 5000 });
    expect(remotes.diagnostics('a')).toMatchObject({ age: 100, error: expect.closeTo(2, 1) });
  });
});

describe('a change of delay', () => {
  it('runs the shown time at most a quarter fast or slow, with no jump', () => {
    const settings = { 1000: 300, 3000: 'auto', 6000: 150, 6100: 250, 8000: undefined };
    const each = (remotes, now) => now in settings && remotes.configure('a', { delay: settings[now] });
    const frames = between(watch({}, stream(line, { to: 10_000 }), { to: 10_000, each }), 100);
    expect([2900, 5900, 7900, 9900].map((time) => Math.round(frameAt(frames, time).lag))).toEqual([300, 75, 250, 0]);
    expect(least(steps(frames))).toBeGreaterThan(0.07);
    expect(most(steps(frames))).toBeLessThan(0.13);
    expect(frameAt(frames, 1900).velocity.x).toBeCloseTo(7.5, 1);
  });
});

describe("the delay 'auto'", () => {
  const AUTO = { delay: 'auto' };
  const link = { to: 12_000, interval: 50, delay: 100, jitter: 30 };

  it.each([
    ['a shared clock', {}, 0, undefined],
    ["the sender's clock", { latency: 100 }, 1e6, (time) => ({ time: time + 1e6 })],
    ['no time', { latency: 100 }, 0, () => ({ time: undefined })],
  ])('is steady under jitter, near the age of arrivals, with %s', (_, options, ahead, fields) => {
    const frames = between(
      watch({ ...AUTO, ...options }, stream(line, { ...link, fields }), { to: 12_000, ahead }),
      5000,
    );
    const behind = frames.map(({ time, x }) => time - 100 * x);
    expect(mean(behind)).toBeGreaterThan(118);
    expect(mean(behind)).toBeLessThan(145);
    expect(most(lags(frames)) - least(lags(frames))).toBeLessThan(10);
  });

  it.each([
    [100, 300],
    [300, 100],
  ])('follows a change of latency from %d to %d ms', (before, after) => {
    const packets = stream(line, { ...link, delay: (time) => (time < 4000 ? before : after) });
    const frames = watch(AUTO, packets, { to: 12_000 });
    expect(Math.abs(frameAt(frames, 8000).lag - after - 35)).toBeLessThan(20);
    expect(most(frames.slice(1).map(({ lag }, i) => lag - frames[i].lag))).toBeLessThan(2.51);
  });

  it.each([400, 3000])('is not dragged by a lag spike of %d ms', (spike) => {
    const delay = (time) => (time >= 6000 ? Math.max(100, 6100 + spike - time) : 100);
    const seen = lags(between(watch(AUTO, stream(line, { ...link, delay }), { to: 12_000 }), 5000));
    expect(most(seen) - least(seen)).toBeLessThan(15);
  });

  it('is not set by a backlog at the start', () => {
    const packets = stream(line, { to: 3000, interval: 50, delay: (time) => Math.max(100, 2000 - time) });
    expect(frameAt(watch(AUTO, packets, { to: 3000 }), 2100).lag).toBeLessThan(125);
  });

  it.each([
    ['auto', 50, 20],
    ['auto', 150, 20],
    [400, 50, 1e-6],
  ])('or %s, at %d ms, overshoots an unannounced stop by under %d px', (delay, latency, limit) => {
    const packets = stream((time) => [time / 5, 0, 0], { to: 2000, interval: 50, delay: latency, jitter: latency / 5 });
    const frames = draw({ ...character(), delay }, packets, { to: 3500 });
    expect(most(xs(frames)) - 400).toBeLessThan(limit);
    expect(frames.at(-1).x).toBe(400);
  });
});

describe('an interpolated corner', () => {
  it.each([
    [{ predictor: interpolation({ delay: 400 }) }],
    [{ delay: 400 }],
    [{ predictor: interpolation({ delay: 160 }) }],
  ])('stays within its snapshots on both axes under %o', (options) => {
    for (const turnAt of [500, 520, 550, 590]) {
      const corner = (time) => [Math.min(time, turnAt), Math.max(0, time - turnAt), 0];
      const frames = draw(options, stream(corner, { to: 1500, fields: positionsOnly }), { to: 1500 });
      expect(most(xs(frames))).toBeLessThanOrEqual(turnAt + 1e-9);
      expect(least(frames.map(({ y }) => y))).toBeGreaterThanOrEqual(-1e-9);
    }
  });
});

it("an adapter tells the shown time on the snapshots' clock, though it began on the local one", () => {
  let now = 0;
  const clock = { synced: false, sharedTime: (local) => local + 5000 };
  const { ghosts } = createAdapter({ now: () => now, parentOf: () => undefined }, { clock, delay: 80 });
  ghosts.receive('early', { position: [0, 0] });
  [now, clock.synced] = [100, true];
  ghosts.receive('a', { time: 5050, position: [0, 0] });
  ghosts.update();
  expect(ghosts.shownTime('a')).toBe(5020);
});
