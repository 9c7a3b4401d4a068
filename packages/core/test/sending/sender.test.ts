import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  buildStrategies,
  createCodec,
  createRemotes,
  createSender,
  deadReckoning,
  errorIntegral,
  errorThreshold,
  hybridStrategy,
  periodic,
  routeMemory,
  straightLine,
} from '../../src/index.js';
import { drive, gap, SEEDED, sentBy } from './laps.js';

const ticks = (count, step, state) =>
  Array.from({ length: count }, (_, i) => ({
    time: i * step,
    position: [0, 0],
    velocity: [0, 0],
    ...state?.(i * step),
  }));
const times = (options, states) => sentBy(createSender(options), states).map(({ time }) => Math.round(time));
const strategies = buildStrategies([drive(25_000)]);

test('periodic keeps its rate at a frame rate that does not divide it', () => {
  expect(times({}, ticks(19, 1000 / 60))).toEqual([0, 100, 200, 300]);
  expect(times({ rule: periodic({ interval: 50 }) }, ticks(1000, 30))).toHaveLength(600);
});

test('an error on the limit is not sent, one over it is, and so is the heartbeat', () => {
  const rule = errorThreshold({ distance: 2, angle: 0.25, heartbeat: 1000 });
  expect(
    times(
      { rule },
      ticks(7, 100, (time) => ({ position: [time / 100, 0] })),
    ),
  ).toEqual([0, 300, 600]);
  expect(
    times(
      { rule },
      ticks(5, 100, (time) => ({ rotation: time / 1000 })),
    ),
  ).toEqual([0, 300]);
  expect(times({ rule }, ticks(21, 100))).toEqual([0, 1000, 2000]);
});

test('the integral ends a small lasting error, and the threshold a large one', () => {
  const rule = errorIntegral({ distance: 2, integral: 1 });
  const stepped = (size) => ticks(30, 100, (time) => ({ position: [time > 0 ? size : 0, 0] }));
  expect(times({ rule }, stepped(0.5))).toEqual([0, 2100]);
  expect(times({ rule }, stepped(3))).toEqual([0, 100]);
});

test('teleports and force() send, and a wrap or a missing velocity does not', () => {
  const rule = errorThreshold({ distance: 1 });
  const wrapping = ticks(40, 100, (time) => ({ position: [(time / 20) % 100, 0], velocity: undefined }));
  expect(times({ rule, wrap: { x: [0, 100] } }, wrapping)).toEqual([0, 100]);
  const sender = createSender({ rule });
  sender.update({ time: 0, position: [0, 0] });
  expect(sender.update({ time: 0, position: [0, 0], teleport: true })).toBeUndefined();
  expect(sender.update({ time: 1, position: [0, 0] }).teleport).toBe(true);
  sender.force();
  expect(sender.update({ time: 2, position: [0, 0], data: 7 }).data).toBe(7);
});

test('at zero latency the raw error is within the threshold, for any predictor and through a codec', () => {
  const predictors = [
    straightLine(),
    deadReckoning({ algorithm: 5 }),
    routeMemory(),
    hybridStrategy({ strategies }),
    false,
  ];
  const within = (predictor, distance, wide) => {
    const codec = createCodec({ positionStep: 0.1 });
    const sender = createSender({ predictor, codec, rule: errorThreshold({ distance }) });
    const remotes = createRemotes({ predictor, convergence: false, heartbeat: 5000 });
    for (const state of drive(8000, { wide, pace: 1.1 })) {
      const snapshot = sender.update(state);
      if (snapshot) remotes.receive('a', codec.decode(codec.encode(snapshot)), state.time);
      remotes.update(state.time);
      expect(gap(remotes.pose('a').position, state.position)).toBeLessThanOrEqual(distance + 1e-9);
    }
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...predictors),
      fc.integer({ min: 1, max: 5 }),
      fc.integer({ min: 0, max: 30 }),
      within,
    ),
    SEEDED,
  );
}, 60_000);

test.each([
  ['heartbeats', { resends: 0 }, 1000],
  ['resends', { resends: Infinity, resendAfter: 100 }, 100],
])(
  'with %s, k losses in a row leave the two apart for k waits at most',
  (_, options, wait) => {
    const apartFor = (losses, turnAt) => {
      const sender = createSender({ ...options, rule: errorThreshold({ distance: 1, heartbeat: 1000 }) });
      const remotes = createRemotes({ predictor: straightLine(), convergence: false, heartbeat: 1000 });
      let [lost, apart] = [0, 0];
      for (let time = 0; time < 9000; time += 20) {
        const y = Math.max(0, time - turnAt) / 100;
        const state = { time, position: { x: time / 100, y, z: 0 }, velocity: [10, y > 0 ? 10 : 0] };
        const snapshot = sender.update(state);
        if (snapshot && (y === 0 || lost++ >= losses)) {
          remotes.receive('a', snapshot, time);
          sender.acknowledge(snapshot.time);
        }
        remotes.update(time);
        if (gap(remotes.pose('a').position, state.position) > 1 + 1e-9) apart += 20;
      }
      expect(apart).toBeLessThanOrEqual(losses * wait);
      expect(apart).toBeGreaterThanOrEqual((losses - 1) * wait);
    };
    fc.assert(fc.property(fc.integer({ min: 0, max: 4 }), fc.integer({ min: 100, max: 2000 }), apartFor), SEEDED);
  },
  60_000,
);

test('resends stop at their count, or at the acknowledgement of that very snapshot', () => {
  const options = { rule: errorThreshold({ distance: 1 }), resends: 2 };
  expect(times(options, ticks(20, 100))).toEqual([0, 0, 0]);
  const sender = createSender(options);
  const [first, , second, , third] = ticks(5, 100);
  sender.update(first);
  sender.acknowledge(-5);
  expect(sender.update(second).time).toBe(0);
  sender.acknowledge(0);
  expect(sender.update(third)).toBeUndefined();
});

test('faulty options and states are named', () => {
  expect(() => errorThreshold({})).toThrow(/"distance" of errorThreshold/);
  expect(() => errorIntegral({ distance: 1 })).toThrow(/"integral" of errorIntegral/);
  expect(() => createSender({ rule: periodic })).toThrow(/"rule" of createSender/);
  const sender = createSender();
  expect(() => sender.update({ position: [0, 0] })).toThrow(/"time"/);
  sender.update({ time: 5, position: [0, 0] });
  expect(() => sender.update({ time: 4, position: [0, 0] })).toThrow(/5 or later/);
});
