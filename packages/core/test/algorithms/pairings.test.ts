import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as core from '../../src/index.js';
import { follow, gap, onLine, SEEDED, trefoil } from './scene.js';

const PREDICTORS = {
  routeMemory: core.routeMemory(),
  interpolation: core.interpolation(),
  razor: core.razor(),
  'razor, two-way': core.razor({ fade: 'two-way', line: 'centre' }),
  ...Object.fromEntries([2, 4, 7, 8, 9].map((algorithm) => [`DIS ${algorithm}`, core.deadReckoning({ algorithm })])),
};
const blends = (unit = 1) => ({
  linear: core.linear(),
  cubicSpline: core.cubicSpline(),
  velocityBlending: core.velocityBlending(),
  exponential: core.exponential(),
  sigmoid: core.sigmoid(),
  'sigmoid by speed, from the projection': core.sigmoid({ distance: 10 * unit, fromProjection: true }),
});
const course = trefoil();
const SPEED = 20;

/** Snapshots of uneven pace, at uneven times and ages. Some come after the entity has gone stale. */
const arrivals = fc.array(
  fc.record({
    wait: fc.oneof(
      { weight: 9, arbitrary: fc.integer({ min: 20, max: 700 }) },
      { weight: 1, arbitrary: fc.constant(6000) },
    ),
    delay: fc.integer({ min: 0, max: 300 }),
    speed: fc.integer({ min: 10, max: 30 }),
  }),
  { minLength: 3, maxLength: 12 },
);

/** Calls `around(arrivedAt, receive)` for each arrival after the first. */
function play(car, line, list, around, unit = 1) {
  let [time, s, arrivedAt] = [0, 0, 0];
  car.receive(onLine(line, 0, 0, SPEED * unit));
  for (const { wait, delay, speed } of list) {
    time += wait;
    s += (speed * unit * wait) / 1000;
    arrivedAt = Math.max(arrivedAt + 1, time + delay);
    around(arrivedAt, () => car.receive(onLine(line, time, s, speed * unit), arrivedAt));
  }
  return arrivedAt;
}

describe.each(Object.entries(PREDICTORS))('%s', (_, predictor) => {
  test.each(Object.entries({ spring: core.spring(), ...blends() }))('never jumps under %s', (_, convergence) => {
    fc.assert(
      fc.property(arrivals, (list) => {
        const car = follow({ predictor, convergence, course });
        play(car, course, list, (now, receive) => {
          const before = car.at(now).position;
          receive();
          expect(gap(car.at(now).position, before)).toBeLessThan(1e-6);
        });
      }),
      { ...SEEDED, numRuns: 8 },
    );
  });

  test.each(Object.entries({ none: false, ...blends() }))('follows a steady car under %s', (name, convergence) => {
    const car = follow({ predictor, convergence, course });
    for (let time = 0; time <= 8000; time += 100) {
      car.receive(onLine(course, time, (SPEED * time) / 1000, SPEED), time + 50);
      car.at(time + 50);
    }
    // Razor keeps its own line, and interpolation is in the past. The paper's sigmoid trusts second-old predictions.
    expect(gap(car.at(8100).position, course.pointAt(8.1 * SPEED))).toBeLessThan(name === 'sigmoid' ? SPEED : 8);
  });
});

const NEW_PAIRS = [
  ['razor', PREDICTORS.razor, undefined],
  ...Object.keys(blends()).map((name) => [name, PREDICTORS['DIS 8'], name]),
];

describe.each(NEW_PAIRS)('%s', (_, predictor, blend) => {
  const finalPose = (list, { line = course, unit = 1, framesBetween = 0, up } = {}) => {
    const car = follow({ predictor, convergence: blends(unit)[blend], course: line, up });
    let last = 0;
    const around = (now, receive) => {
      for (let i = 1; i <= framesBetween; i++) car.at(last + ((now - last) * i) / (framesBetween + 1));
      last = now;
      receive();
    };
    const end = play(car, line, list, around, unit);
    return (ms) => car.at(end + ms);
  };

  test('draws the same at any frame rate', () => {
    fc.assert(
      fc.property(arrivals, fc.integer({ min: 1, max: 40 }), (list, framesBetween) => {
        expect(finalPose(list, { framesBetween })(55)).toEqual(finalPose(list)(55));
      }),
      SEEDED,
    );
  });

  test('draws the same in pixels on x-y as in metres on x-z', () => {
    const line = trefoil((u, v) => [32 * u, 32 * v], 32 * 12);
    fc.assert(
      fc.property(arrivals, (list) => {
        const { x, y, z } = finalPose(list, { line, unit: 32, up: [0, 0, 1] })(55).position;
        expect(gap({ x: x / 32, y: z / 32, z: y / 32 }, finalPose(list)(55).position)).toBeLessThan(0.01);
      }),
      SEEDED,
    );
  });

  test('reports the velocity of what it draws', () => {
    const at = finalPose([
      { wait: 300, delay: 0, speed: 12 },
      { wait: 300, delay: 200, speed: 28 },
    ]);
    const [before, pose, after] = [54.999, 55, 55.001].map(at);
    for (const axis of 'xz') {
      expect(pose.velocity[axis]).toBeCloseTo((after.position[axis] - before.position[axis]) / 2e-6, 3);
    }
  });
});

test.each(Object.entries(blends()))('%s can be chosen in mid-correction without a jump', (_, convergence) => {
  const car = follow({ predictor: core.straightLine() });
  car.receive({ time: 0, position: [0, 0], velocity: [10, 0] });
  car.receive({ time: 500, position: [5, 3], velocity: [10, 0] });
  const before = car.at(520).position;
  car.remotes.configure({ convergence });
  expect(gap(car.at(520).position, before)).toBeLessThan(1e-9);
  expect(car.at(5000).position.y).toBe(3);
});
