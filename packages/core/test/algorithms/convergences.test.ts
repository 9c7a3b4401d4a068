import { describe, expect, test } from 'vitest';
import {
  ballistic,
  cubicSpline,
  exponential,
  linear,
  sigmoid,
  straightLine,
  velocityBlending,
} from '../../src/index.js';
import { follow } from './scene.js';

/** Moves along x at `speed`, and at time 1,000 turns out to be 1 further along y. Returns y that many ms later. */
function sidestep(convergence, speed = 10) {
  const car = follow({ predictor: straightLine(), convergence, horizon: Infinity });
  car.receive({ time: 0, position: [0, 0], velocity: [speed, 0] });
  car.receive({ time: 1000, position: [speed, 1], velocity: [speed, 0] });
  return (ms) => car.at(1000 + ms).position.y;
}

test.each([
  ['linear', linear({ duration: 400 }), 0.25],
  ['cubicSpline', cubicSpline({ duration: 400 }), 0.15625],
  ['velocityBlending', velocityBlending({ duration: 400 }), 0.25],
  ['exponential', exponential(), 1 - 1 / Math.E],
  ['sigmoid', sigmoid({ duration: 400 }), 0.173105],
])('%s has made its share of a correction after 100 ms, and ends on it exactly', (_, convergence, share) => {
  const y = sidestep(convergence);
  expect([y(0), y(100), y(2000)]).toEqual([expect.closeTo(0, 9), expect.closeTo(share, 6), 1]);
});

test('by default a blend lasts until the next snapshot, and a second at most', () => {
  for (const [interval, duration] of [
    [200, 200],
    [5000, 1000],
  ]) {
    const car = follow({ predictor: straightLine(), convergence: linear(), interval });
    car.receive({ time: 0, position: [0, 0], velocity: [0, 0] });
    car.receive({ time: interval, position: [1, 0], velocity: [0, 0] });
    expect(car.at(interval + duration / 2).position.x).toBeCloseTo(0.5);
  }
});

test('velocity blending is the blend of two projections', () => {
  const car = follow({ predictor: ballistic(), convergence: velocityBlending({ duration: 500 }) });
  car.receive({ time: 0, position: [0, 0], velocity: [4, 0], acceleration: [0, 0] });
  car.receive({ time: 1000, position: [6, 0], velocity: [9, 0], acceleration: [-3, 0] });
  const [t, h] = [0.2, 0.4];
  const fromDrawn = 4 + (4 + (9 - 4) * h) * t - (3 * t * t) / 2;
  const fromSnapshot = 6 + 9 * t - (3 * t * t) / 2;
  expect(car.at(1200).position.x).toBeCloseTo(fromDrawn + (fromSnapshot - fromDrawn) * h, 9);
});

test('a cubic spline keeps the velocity at both ends, and a line has one throughout', () => {
  const speeds = (convergence) => {
    const car = follow({ predictor: straightLine(), convergence });
    car.receive({ time: 0, position: [0, 0], velocity: [4, 0] });
    car.receive({ time: 1000, position: [6, 0], velocity: [9, 0] });
    return [1000, 1499.999].map((time) => car.at(time).velocity.x);
  };
  expect(speeds(cubicSpline({ duration: 500 }))).toEqual([expect.closeTo(4), expect.closeTo(9)]);
  expect(speeds(linear({ duration: 500 }))).toEqual([expect.closeTo(13), expect.closeTo(13)]);
});

describe('sigmoid', () => {
  test("takes the paper's 2.13 s, and unnormalised has the paper's jumps", () => {
    const y = sidestep(sigmoid({ normalize: false }));
    const expected = [0.0759, 0.5, 0.9241, 1].map((share) => expect.closeTo(share, 3));
    expect([y(0), y(1066.7), y(2133), y(2134)]).toEqual(expected);
  });

  test('with a distance, lasts as long as that takes, up to the duration', () => {
    const convergence = sigmoid({ distance: 10, duration: 2000 });
    const halves = [
      [40, 125],
      [10, 500],
      [1, 1000],
      [0, 1000],
    ];
    for (const [speed, half] of halves) expect(sidestep(convergence, speed)(half)).toBeCloseTo(0.5);
  });

  test('runs the old model on, curve and all', () => {
    const car = follow({ predictor: ballistic(), convergence: sigmoid({ duration: 2000 }) });
    car.receive({ time: 0, position: [0, 0], velocity: [0, 0], acceleration: [2, 0] });
    car.receive({ time: 1000, position: [0, 0], velocity: [0, 0], acceleration: [0, 0] });
    expect(car.at(2000).position.x).toBeCloseTo(2 ** 2 / 2, 9);
  });

  test('makes a running blend the old model', () => {
    const car = follow({ predictor: straightLine(), convergence: sigmoid({ duration: 1000 }) });
    for (const [time, x] of [
      [0, 0],
      [1000, 1],
      [1250, 3],
    ])
      car.receive({ time, position: [x, 0], velocity: [0, 0] });
    expect(car.at(1500).position.x).toBeCloseTo(0.5 + (3 - 0.5) * 0.173105, 5);
  });

  test('from the projection, a gap along the path is made up more slowly, but in full', () => {
    const leads = (fromProjection) => {
      const car = follow({ predictor: straightLine(), convergence: sigmoid({ duration: 1000, fromProjection }) });
      car.receive({ time: 0, position: [0, 0], velocity: [10, 0] });
      car.receive({ time: 1000, position: [12, 0], velocity: [10, 0] });
      return [1500, 1999.9].map((time) => car.at(time).position.x - time / 100);
    };
    expect(leads(false)).toEqual([expect.closeTo(1), expect.closeTo(2)]);
    expect(leads(true)).toEqual([expect.closeTo(0.5), expect.closeTo(2)]);
  });
});

test('bad options are named', () => {
  expect(() => linear({ duration: 0 })).toThrow(/"duration" of linear/);
  expect(() => cubicSpline({ time: 1 })).toThrow(/no option "time"/);
  expect(() => velocityBlending({ duration: '1' })).toThrow(/"duration" of velocityBlending/);
  expect(() => exponential({ response: -1 })).toThrow(/"response" of exponential/);
  expect(() => sigmoid({ midpoint: 2 })).toThrow(/"midpoint" of sigmoid must be a number from 0 to 1/);
});
