import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createCourse, createRemotes, idealLine, razor } from '../../src/index.js';
import { Fade, Simulation } from '../../src/predictors/razor/fade.js';
import { Steering } from '../../src/predictors/razor/steering.js';
import { follow, gap, loop, onLine, ring, SEEDED, trefoil } from './scene.js';

const FADES = ['two-way', 'three-way'];
const straight = createCourse(
  [
    [0, 0, 0],
    [1000, 0, 0],
  ],
  { width: 10 },
);
const simulation = (fields) => Object.assign(new Simulation(), fields);
const weightsOf = (fade, t) => {
  fade.evaluate(t);
  return [fade.newestWeight, fade.middleWeight, 1 - fade.newestWeight - fade.middleWeight];
};
const between = (min, max) => fc.integer({ min, max });

describe.each(FADES)('the %s fade', (fade) => {
  test('is always a weighted mean of its snapshots', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(between(0, 3000), between(10, 1000), between(0, 1))), (arrivals) => {
        const blend = new Fade(fade);
        blend.reset(simulation({ start: 0 }));
        for (const [ms, interval, start] of arrivals) {
          expect(Math.min(...weightsOf(blend, ms / 1000))).toBeGreaterThanOrEqual(0);
          expect(Math.abs(blend.value - 0.5)).toBeLessThanOrEqual(0.5 + 1e-12);
          blend.arrive(simulation({ start }), ms / 1000, interval / 1000);
        }
      }),
      SEEDED,
    );
  });

  test('is continuous at any arrival by itself, on a course or with none', () => {
    const snapshots = fc.array(fc.tuple(between(1, 3000), between(-150, 150), between(-150, 150), between(-40, 40)), {
      maxLength: 5,
    });
    fc.assert(
      fc.property(snapshots, between(0, 3000), fc.constantFrom(trefoil(), undefined), (list, latency, course) => {
        const car = follow({ predictor: razor({ fade }), convergence: false, course });
        let time = 0;
        car.receive({ time, position: [125, 0, 0], velocity: [0, 0, 200] }, latency);
        for (const [wait, x, z, speed] of list) {
          time += wait;
          const before = car.at(time + latency).position;
          car.receive({ time, position: [x, 0, z], velocity: [speed, 0, 9] }, time + latency);
          expect(gap(car.at(time + latency).position, before)).toBeLessThan(1e-9);
        }
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });

  test('has no error at constant speed on the line, at any latency, over the seam and through a crossing', () => {
    const eight = loop((a) => [90 * Math.sin(a), 0, 40 * Math.sin(2 * a)], 8);
    const ideal = idealLine(eight);
    const cases = [between(0, 5000), between(50, 1500), between(-45, 45), between(0, 500), fc.boolean()];
    fc.assert(
      fc.property(...cases, (latency, interval, speed, start, isIdeal) => {
        const line = isIdeal ? ideal : eight;
        const car = follow({
          predictor: razor({ fade, line: isIdeal ? 'ideal' : 'centre', variation: 0 }),
          course: eight,
        });
        const distanceAt = (time) => start + 0.3 + (speed * time) / 1000;
        for (let time = 0; time < 30_000; time += interval) {
          car.receive(onLine(line, time, distanceAt(time), speed), time + latency);
          const now = time + latency + interval / 2;
          expect(gap(car.at(now).position, line.pointAt(distanceAt(now)))).toBeLessThan(1e-6);
        }
      }),
      SEEDED,
    );
  });
});

test('two-way weights cross over in one interval; three-way weights cycle, and in silence rest at halves', () => {
  const [two, three] = FADES.map((kind) => new Fade(kind));
  for (let i = 0; i < 5; i++) for (const fade of [two, three]) fade.arrive(simulation(), 2, 2);
  expect([0, 1, 9].map((t) => weightsOf(two, t))).toEqual([
    [0, 0, 1],
    [0.5, 0, 0.5],
    [1, 0, 0],
  ]);
  expect([0, 2, 9].map((t) => weightsOf(three, t))).toEqual([
    [0, 0.25, 0.75],
    [0.25, 0.5, 0.25],
    [0.5, 0.5, 0],
  ]);
});

describe('the penalty', () => {
  const lossAt = (offLine, penalty, time = 3900) => {
    const car = follow({ predictor: razor({ line: 'centre', penalty }), course: straight, horizon: Infinity });
    car.receive({ time: 0, position: [0, 0, offLine], velocity: [20, 0, 0] });
    return time / 50 - car.at(time).position.x;
  };

  test('loses the time to rejoin, at half speed, and 2 s at most', () => {
    const penalty = { tolerance: 2, rejoinSpeed: 4 };
    expect([lossAt(2, penalty), lossAt(6, penalty), lossAt(6, penalty, 1000)]).toEqual([0, 20, 10]);
    expect(lossAt(90, penalty, 9000)).toBe(40);
  });

  test('by default spares a car that is on the road, and can be switched off', () => {
    expect([lossAt(5), lossAt(10), lossAt(10, false)]).toEqual([0, 20, 0]);
  });
});

describe('steering', () => {
  const course = ring(50, 10);
  /** How far the nose points inside the direction of travel, once settled. */
  function leadOf(steering, speed = 20, facing) {
    const car = follow({ predictor: razor({ line: 'centre', steering }), course });
    for (let time = 0; time <= 40_000; time += 200) {
      const s = (speed * time) / 1000;
      const { x, z } = course.tangentAt(s);
      car.receive({ ...onLine(course, time, s, speed), rotation: facing && Math.atan2(x, z) });
    }
    const { angle, velocity } = car.at(40_100);
    const lead = Math.atan2(velocity.x, velocity.z) - angle;
    return Math.atan2(Math.sin(lead), Math.cos(lead));
  }

  test('settles on the direction of the line ahead, either way round, lagging without its integral', () => {
    expect([leadOf(undefined), leadOf({}, -20)]).toEqual([expect.closeTo(0.12, 1), expect.closeTo(-0.12, 1)]);
    expect(leadOf({ lookAhead: 1000 })).toBeCloseTo(0.4, 1);
    expect(leadOf({ lookAhead: 1000, proportional: 2, integral: 0 })).toBeCloseTo(0.4 - 0.4 / 2, 1);
    expect(leadOf(false)).toBeCloseTo(0, 2);
  });

  test('keeps the nose of a reversing car forward', () => {
    expect(Math.abs(leadOf({}, -2, true))).toBeCloseTo(Math.PI, 1);
  });

  test('does not wind up while it cannot keep up', () => {
    const steering = new Steering({ proportional: 6, integral: 5, derivative: 0 }, (t) => 10 * Math.min(t, 20));
    expect(Math.abs(steering.angleAt(21) - 200)).toBeLessThan(1 / 6);
  });

  test('pitches with the road', () => {
    const car = follow({
      predictor: razor(),
      course: createCourse([
        [0, 0, 0],
        [0, 100, 100],
      ]),
    });
    car.receive({ time: 0, position: [0, 10, 10], velocity: [0, 5, 5] });
    expect(car.at(100).rotation.x).toBeCloseTo(Math.sin(-Math.PI / 8));
  });
});

test('cars keep lines of their own, between the ideal line and the centre', () => {
  const remotes = createRemotes({ predictor: razor({ variation: 0.5 }), course: ring(50, 10) });
  for (let id = 0; id < 6; id++) remotes.receive(id, { time: 0, position: [50, 0, id], velocity: [0, 0, 20] }, 0);
  remotes.update(3000);
  const radii = remotes.ids().map((id) => gap(remotes.pose(id).position, { x: 0, y: 0, z: 0 }));
  expect(Math.min(...radii)).toBeGreaterThan(51.9);
  expect(Math.max(...radii)).toBeLessThan(54.01);
  expect(Math.max(...radii) - Math.min(...radii)).toBeGreaterThan(0.5);
});

test('stops at the end of an open line, and is drawn at once after a teleport', () => {
  const car = follow({ predictor: razor({ line: straight }) });
  car.receive({ time: 0, position: [990, 0, 0], velocity: [20, 0, 0] });
  expect(car.at(1000)).toMatchObject({ position: { x: 1000 }, velocity: { x: 0 } });
  car.receive({ time: 1000, position: [10, 0, 0], velocity: [20, 0, 0], teleport: true });
  expect(car.at(1500).position.x).toBeCloseTo(20);
});

test('comes back from a long silence without a jump or an overshoot', () => {
  const car = follow({ predictor: razor(), course: straight });
  car.receive({ time: 0, position: [0, 0, 0], velocity: [20, 0, 0] });
  const halted = car.at(20_000).position.x;
  car.receive({ time: 20_000, position: [100, 0, 0], velocity: [0, 0, 0] });
  const path = [0, 100, 500, 3000].map((ms) => car.at(20_000 + ms).position.x);
  expect([path[0], path[3]]).toEqual([expect.closeTo(halted), expect.closeTo(100)]);
  expect(path).toEqual(path.toSorted((a, b) => a - b));
});

test('bad options are named', () => {
  expect(() => razor({ line: 'center' })).toThrow(/"line" of razor must be "ideal", "centre" or a course/);
  expect(() => razor({ fade: 3 })).toThrow(/"two-way" or "three-way"/);
  expect(() => razor({ steering: { kp: 1 } })).toThrow(/razor's steering has no option "kp"/);
  expect(() => razor({ penalty: { rejoinSpeed: 0 } })).toThrow(/"rejoinSpeed" of razor's penalty/);
});
