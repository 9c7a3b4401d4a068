import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deadReckoning } from '../../src/index.js';
import { follow, SEEDED, toArray } from './scene.js';

const add = (a, b, k = 1) => a.map((part, i) => part + k * b[i]);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const turned = ([x, y, z, w], v) => add(v, cross([x, y, z], add(cross([x, y, z], v), v, w)), 2);
const ZERO = [0, 0, 0];

/** Runge-Kutta over the body's position and rotation, from the standard's definitions and none of its closed forms. */
function integrate(algorithm, { velocity, acceleration, spin, rotation }, seconds) {
  const [p, q, r] = [3, 4, 7, 8].includes(algorithm) ? spin : ZERO;
  const change = [4, 5, 8, 9].includes(algorithm) ? acceleration : ZERO;
  const slope = (t, [, , , x, y, z, w]) => {
    const own = algorithm === 1 ? ZERO : add(velocity, change, t);
    const turning = [w * p + y * r - z * q, w * q + z * p - x * r, w * r + x * q - y * p, -x * p - y * q - z * r];
    return [...(algorithm > 5 ? turned([x, y, z, w], own) : own), ...turning.map((part) => part / 2)];
  };
  const h = seconds / 400;
  let state = [...ZERO, ...rotation];
  for (let i = 0; i < 400; i++) {
    const a = slope(i * h, state);
    const b = slope((i + 0.5) * h, add(state, a, h / 2));
    const c = slope((i + 0.5) * h, add(state, b, h / 2));
    const d = slope((i + 1) * h, add(state, c, h));
    state = add(state, add(add(a, d), add(b, c), 2), h / 6);
  }
  return { position: state.slice(0, 3), rotation: state.slice(3), velocity: slope(seconds, state).slice(0, 3) };
}

/** Sends a state that is in the standard's axes, as the docs say to. */
function predict(algorithm, { velocity, acceleration, spin, rotation }, seconds) {
  const angularVelocity = turned(rotation, spin);
  if (algorithm > 5) {
    velocity = turned(rotation, velocity);
    acceleration = add(turned(rotation, acceleration), cross(angularVelocity, velocity));
  }
  const car = follow({ predictor: deadReckoning({ algorithm }) });
  car.receive({ time: 0, position: ZERO, velocity, acceleration, rotation, angularVelocity });
  return car.at(seconds * 1000);
}

const expectNear = (actual, expected, within = 1e-6) =>
  expect(Math.hypot(...add(actual, expected, -1))).toBeLessThan(within);

const part = (size) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * size) / 1000);
const vector = (size) => fc.tuple(part(size), part(size), part(size));
const states = fc.record({
  velocity: vector(50),
  acceleration: vector(20),
  // Spins on both sides of the angle at which the series take over.
  spin: fc.constantFrom(0, 1e-7, 0.003, 0.01, 2).chain(vector),
  rotation: vector(3).map((axis) => [...axis, 1].map((each) => each / Math.hypot(...axis, 1))),
});

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9])('algorithm %i agrees with numerical integration', (algorithm) => {
  fc.assert(
    fc.property(states, fc.integer({ min: 0, max: 3000 }), (state, ms) => {
      const pose = predict(algorithm, state, ms / 1000);
      const expected = integrate(algorithm, state, ms / 1000);
      expectNear(toArray(pose.position), expected.position);
      expectNear(toArray(pose.velocity), expected.velocity);
      expectNear([...toArray(pose.rotation), pose.rotation.w], expected.rotation);
    }),
    SEEDED,
  );
});

test('the body-axis algorithms match worked cases', () => {
  const rotation = [0, 0, 0, 1];
  const arc = { velocity: [20, 0, 0], acceleration: ZERO, spin: [0, 0, 0.5], rotation };
  expectNear(toArray(predict(7, arc, 1).position), [19.177022, 4.896698, 0]);
  const spiral = { velocity: [20, 1, -2], acceleration: [2, 3, 0.5], spin: [0.3, -0.2, 0.7], rotation };
  expectNear(toArray(predict(8, spiral, 1.5).position), [23.327026, 18.780079, 5.359512]);
});

test('with no rotation sent, an arc takes its turn from the path, and the body faces along it', () => {
  const car = follow({ predictor: deadReckoning({ algorithm: 7 }) });
  car.receive({ time: 0, position: ZERO, velocity: [0, 0, 10], acceleration: [10, 0, 0] });
  const pose = car.at(500 * Math.PI);
  expectNear(toArray(pose.position), [10, 0, 10]);
  expect(pose.angle).toBeCloseTo(Math.PI / 2);
});

test.each([0, 10, 2.5, '2'])('refuses the algorithm %j', (algorithm) => {
  expect(() => deadReckoning({ algorithm })).toThrow(/"algorithm" of deadReckoning must be a whole number from 1 to 9/);
});
