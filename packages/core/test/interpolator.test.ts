import { describe, expect, it } from 'vitest';
import { createInterpolator } from '../src/index.js';
import { line } from './support/motions.js';
import { at, between, frameAt, least, mean, most, play, positionsOnly, steps, stream, xs } from './support/play.js';

const draw = (options, packets, timing) => play(createInterpolator(options), packets, timing);
const walk = (link) => stream(line, { fields: positionsOnly, ...link });
/** How far back each frame of `line` is drawn, in ms. */
const lags = (frames) => frames.map(({ time, x }) => time - 100 * x);
/** The playback speed in each frame of `line`, at 10 ms a frame. */
const speeds = (frames) => steps(frames).map((step) => 10 * step);
const changes = (values) => values.slice(1).map((value, i) => Math.abs(value - values[i]));
const through = (points) => points.map((position, i) => at(100 * i, 0, 100 * i + 50, { position }));
/** Nothing arrives for `ms` from 3 s on, and then the backlog does. */
const spike = (ms) => (time) => Math.max(50, time >= 3000 ? 3050 + ms - time : 0);

describe('the adaptive delay', () => {
  it.each([20, 50, 100])(
    'is the latency, an interval of %i ms and 8 ms on a steady link, from the start',
    (interval) => {
      const frames = between(draw({}, walk({ to: 4000, interval }), { to: 4000 }), 2000);
      for (const lag of lags(frames)) expect(lag).toBeCloseTo(50 + interval + 8, 0);
    },
  );

  it('grows with jitter, which then never halts the entity, and shrinks again', () => {
    const packets = [
      ...walk({ to: 5000 }),
      ...walk({ from: 5100, to: 15_000, jitter: 80 }),
      ...walk({ from: 15_100, to: 35_000 }),
    ];
    const frames = draw({}, packets, { to: 35_000 });
    const jittery = between(frames, 9000, 15_000);
    expect(mean(lags(jittery))).toBeGreaterThan(230);
    expect(mean(lags(jittery))).toBeLessThan(290);
    expect(least(speeds(jittery))).toBeGreaterThan(0.85);
    expect(lags(frames).at(-1)).toBeCloseTo(158, 0);
  });

  it('covers jitter of several intervals', () => {
    const frames = between(draw({}, walk({ to: 30_000, jitter: 400 }), { to: 30_000 }), 10_000);
    expect(least(speeds(frames))).toBeGreaterThan(0.6);
  });

  it('skips what a long lag spike held up, and keeps little of it as delay', () => {
    const frames = draw({}, walk({ to: 9000, delay: spike(3000) }), { to: 9000 });
    expect(most(lags(between(frames, 6100)))).toBeLessThan(800);
    expect(lags(frames).at(-1)).toBeLessThan(270);
  });

  it('makes up a short lag spike at most a quarter fast', () => {
    const frames = draw({}, walk({ to: 9000, delay: spike(400) }), { to: 9000 });
    expect(most(speeds(frames))).toBeGreaterThan(1.1);
    expect(most(speeds(frames))).toBeLessThanOrEqual(1.25);
    expect(least(speeds(frames))).toBeGreaterThanOrEqual(0);
  });

  it('brakes for an overdue snapshot, and starts again by degrees', () => {
    const packets = walk({ to: 9000, jitter: 60, delay: (time) => spike(300)(time - 3000) });
    const played = speeds(between(draw({}, packets, { to: 9000 }), 5000));
    expect(least(played)).toBeLessThan(0.01);
    expect(most(changes(played))).toBeLessThan(0.5);
  });

  it('takes no pause in sending for a slow link', () => {
    const packets = walk({ to: 6000 }).filter(({ snapshot }) => snapshot.time <= 3000 || snapshot.time >= 4000);
    expect(most(lags(between(draw({}, packets, { to: 6000 }), 4100)))).toBeLessThan(160);
  });
});

describe('a fixed delay', () => {
  it('is exact, whatever the jitter', () => {
    const frames = between(draw({ delay: 300 }, walk({ to: 3000, jitter: 120 }), { to: 3000 }), 400);
    for (const lag of lags(frames)) expect(lag).toBeCloseTo(300, 6);
  });

  it('changes with no jump, for one entity, and back to adaptive', () => {
    const remotes = createInterpolator({ delay: 200 });
    const settings = { 1000: 600, 6000: 'auto' };
    const each = (now) => settings[now] && remotes.configure('a', { delay: settings[now] });
    const frames = between(play(remotes, walk({ to: 12_000 }), { to: 12_000, each }), 300);
    expect(lags(between(frames, 6000))[0]).toBeCloseTo(600, 0);
    expect(lags(frames).at(-1)).toBeCloseTo(158, 0);
    expect(most(speeds(frames).map((speed) => Math.abs(speed - 1)))).toBeLessThanOrEqual(0.25);
  });
});

describe.each([
  ['an adaptive', {}],
  ['a long', { delay: 400 }],
])('the curve, with %s delay,', (_, options) => {
  it.each([
    ['x', 'z'],
    ['z', 'x'],
    ['y', 'x'],
  ])('stays inside a right-angle turn from %s to %s', (first, second) => {
    // The turn falls between two snapshots.
    const points = [0, 1, 2, 3, 4, 5, 6].map((i) => ({
      x: 0,
      y: 0,
      z: 0,
      [first]: Math.min(i, 3.1),
      [second]: Math.max(0, i - 3.1),
    }));
    const frames = draw(options, through(points), { to: 1500, step: 2 });
    for (const axis of [first, second]) {
      expect(least(steps(frames.map((frame) => ({ x: frame[axis] }))))).toBeGreaterThan(-1e-12);
      expect(frames.at(-1)[axis]).toBe(points.at(-1)[axis]);
    }
  });

  it('follows a bend, where straight lines would cut it', () => {
    const points = Array.from({ length: 12 }, (_, i) => [i, 0, i * i]);
    const frames = draw(options, through(points), { to: 1100 }).filter(({ x }) => x > 3);
    expect(most(frames.map(({ x, z }) => Math.abs(z - x * x)))).toBeLessThan(1e-9);
  });

  it('has the velocity with which it is drawn', () => {
    const motion = (time) => [Math.sin(time / 300), 0, 0];
    const frames = draw(options, stream(motion, { to: 3000, jitter: 60 }), { to: 3000, step: 1 });
    const misses = steps(frames).map((step, i) => Math.abs(1000 * step - frames[i].velocity.x));
    expect(mean(misses)).toBeLessThan(0.02);
  });
});

it('does not twitch when a snapshot arrives in the middle of a curve', () => {
  const frames = draw({ delay: 200 }, through([0, 1, 2, 3, 8].map((x) => [x, 0])), { to: 500, step: 1 });
  expect(most(changes(steps(between(frames, 300, 490))))).toBeLessThan(1e-3);
});

it('bends by the velocities that are sent, even beyond the snapshots', () => {
  const packets = [at(0, 0, 0, { velocity: [40, 0] }), at(100, 0, 100, { velocity: [-40, 0] })];
  expect(frameAt(draw({ delay: 200 }, packets, { to: 300 }), 250).x).toBeCloseTo(1);
});

describe('rotation', () => {
  const angleAt = (time, fields) =>
    frameAt(
      draw(
        { delay: 300 },
        fields.map((each, i) => at(100 * i, i, 100 * i, each)),
        { to: 600 },
      ),
      time + 300,
    ).angle;

  it('takes the short way', () => {
    expect(angleAt(20, [{ rotation: 3 }, { rotation: -3 }])).toBeCloseTo(3 + (2 * Math.PI - 6) / 5);
  });

  it('keeps the long way where the spin is sent', () => {
    const angularVelocity = [0, 40, 0];
    expect(
      angleAt(
        50,
        [0, 4].map((rotation) => ({ rotation, angularVelocity })),
      ),
    ).toBeCloseTo(2);
  });

  it('holds through snapshots that have none', () => {
    expect(angleAt(150, [{ rotation: 1 }, {}, {}])).toBeCloseTo(1);
  });

  it('does not follow the path if none is ever sent', () => {
    expect(angleAt(150, [{}, {}, {}])).toBe(0);
  });
});

it.each([
  ['declared', 3, true],
  ['undeclared', 500, undefined],
])('jumps at the time of a teleport that is %s', (_, by, teleport) => {
  const fields = (time) => ({
    position: [time / 100 + (time >= 1000 ? by : 0), 0, 0],
    teleport: teleport && time === 1000,
  });
  const frames = draw({ delay: 200 }, stream(line, { to: 1500, fields }), { to: 1500 });
  expect(new Set(xs(between(frames, 1100, 1190)))).toEqual(new Set([9]));
  expect(frameAt(frames, 1200).x).toBe(10 + by);
});

it('holds still through a rest in which nothing was sent, and then sets off with no jump', () => {
  const again = [1, 2, 3, 4].map((i) => at(1500 + 100 * i, 10 + i, 1550 + 100 * i));
  const frames = draw({}, [...walk({ to: 1000 }), ...again], { to: 2500 });
  expect(new Set(xs(between(frames, 1300, 1650)))).toEqual(new Set([10]));
  expect(frameAt(frames, 1770).x).toBeGreaterThan(11);
  expect(most(speeds(frames))).toBeLessThan(1.6);
});

it("shows a snapshot's data when its time is drawn", () => {
  const frames = draw({ delay: 300 }, stream(line, { to: 1000, fields: (time) => ({ data: { time } }) }), { to: 1000 });
  expect([790, 800].map((time) => frameAt(frames, time).data)).toEqual([{ time: 400 }, { time: 500 }]);
});

it('draws through a late snapshot that is still ahead, and ignores a duplicate', () => {
  const remotes = createInterpolator({ delay: 300 });
  const send = (time, x, now) => remotes.receive('a', { time, position: [x, 0] }, now);
  const receipts = [send(0, 0, 0), send(200, 0, 200), send(100, 5, 210), send(100, 9, 220), send(200, 9, 230)];
  expect(receipts).toEqual(['accepted', 'accepted', 'late', 'duplicate', 'duplicate']);
  expect(xs(play(remotes, [], { from: 400, to: 500, step: 100 }))).toEqual([5, 0]);
});

it('keeps a steady speed under jitter when snapshots have no time', () => {
  const fields = () => ({ time: undefined, velocity: undefined });
  const frames = between(
    draw({}, stream(line, { to: 10_000, interval: 50, jitter: 40, fields }), { to: 10_000 }),
    4000,
  );
  expect(most(speeds(frames).map((speed) => Math.abs(speed - 1)))).toBeLessThan(0.15);
  expect(most(lags(frames))).toBeLessThan(190);
});

it('crosses the edge of a wrapping world, not its middle', () => {
  const frames = draw({ delay: 200, wrap: { x: [0, 100] } }, through([94, 98, 2, 6].map((x) => [x, 0])), { to: 500 });
  expect([325, 375].map((time) => frameAt(frames, time + 5).x)).toEqual([expect.closeTo(99.2), expect.closeTo(1.2)]);
});

describe('status', () => {
  const statuses = (options, times, more = []) => {
    const frames = draw(options, [...walk({ to: 1000 }), ...more], { to: 6000 });
    return times.map((time) => frameAt(frames, time).status);
  };

  it('is stale after a silence of the horizon, until the next snapshot', () => {
    expect(statuses({}, [2500, 2600, 5000], [at(4900, 10, 4950)])).toEqual(['live', 'stale', 'live']);
    expect(statuses({ horizon: 500 }, [1500, 1600])).toEqual(['live', 'stale']);
  });

  it('is live while snapshots are left to draw', () => {
    expect(statuses({ delay: 3000 }, [3900, 4100])).toEqual(['live', 'stale']);
  });

  it('stays live if the sender is silent at rest', () => {
    expect(statuses({ sendsOnChange: true }, [6000])).toEqual(['live']);
  });
});

it.each([
  ['ms', {}, (time) => time],
  ["seconds on the sender's own clock", { timeUnit: 1000 }, (time) => 86_400 + time / 1000],
])('tells the moment that it shows, in %s', (_, options, stamp) => {
  const remotes = createInterpolator(options);
  const packets = stream(line, { to: 3000, jitter: 40, fields: (time) => ({ time: stamp(time) }) });
  const { x } = play(remotes, packets, { to: 3000 }).at(-1);
  expect(remotes.shownTime('a')).toBeCloseTo(stamp(100 * x), 6);
  expect(remotes.shownTime('b')).toBeUndefined();
});

it("keeps one pose for each entity, and nothing of the game's snapshot", () => {
  const remotes = createInterpolator({ delay: 100 });
  const snapshot = { time: 0, position: { x: 0, y: 0, z: 0 } };
  remotes.receive(7, snapshot, 0);
  const pose = remotes.pose(7);
  const { position } = pose;
  snapshot.time = snapshot.position.x = 100;
  remotes.receive(7, snapshot, 100);
  remotes.update(150);
  expect(remotes.pose('7')).toBe(pose);
  expect(pose.position).toBe(position);
  expect(position.x).toBeCloseTo(50);
});

it.each([{ predictor: false }, { faceTravel: true }, { dealy: 100 }, { delay: -1 }])(
  'refuses the option %j',
  (options) => {
    const name = new RegExp(Object.keys(options)[0]);
    expect(() => createInterpolator(options)).toThrow(name);
    expect(() => createInterpolator().configure('a', options)).toThrow(name);
  },
);
