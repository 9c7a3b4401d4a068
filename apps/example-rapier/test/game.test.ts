import { expect, onTestFinished, test } from 'vitest';
import { BALL_RADIUS, CAR, codec, gapBetween, Match, newBall, newCar, PADS } from '../src/game/index.js';

function play(ball, car, input, ticks) {
  const match = new Match({ ball });
  onTestFinished(() => match.free());
  match.addBot('blue', car, () => ({ ...codec.neutral, ...input }));
  const states = Array.from({ length: ticks }, () => {
    match.step();
    return match.state();
  });
  const keys = states.flatMap(({ tick, effects }) =>
    effects.filter((each) => each.tick === tick).map(({ key }) => key),
  );
  return { states, keys, last: states.at(-1) };
}

test('a goal counts once, and the ball returns to the centre', () => {
  const ball = { ...newBall(27), velocity: { x: 15, y: -2, z: 0 } };
  const { keys, last } = play(ball, newCar('blue', 0), {}, 150);
  expect([keys, last.score]).toEqual([['goal blue'], { blue: 1, orange: 0 }]);
  expect(last.bodies.ball.position.x).toBe(0);
});

test('a pad boosts a car beyond its top speed', () => {
  const topSpeed = (z) =>
    Math.max(
      ...play(newBall(), newCar('blue', z), { throttle: 1 }, 150).states.map(({ bodies }) => bodies.blue.velocity.x),
    );
  expect(topSpeed(PADS[0].z + 5)).toBeLessThan(14);
  expect(topSpeed(PADS[0].z)).toBeGreaterThan(20);
});

test('a shot knocks the ball, and ends', () => {
  const ball = { ...newBall(), position: { x: 0, y: BALL_RADIUS, z: 0 } };
  const { keys, last } = play(ball, newCar('blue', 0), { fire: true }, 45);
  expect(keys).toEqual(['fire blue', 'burst shot-blue-1']);
  expect(Object.keys(last.bodies)).toEqual(['ball', 'blue']);
  expect(last.bodies.ball.velocity.x).toBeGreaterThan(5);
});

test('the gap to the ball follows the way that the car faces', () => {
  const car = newCar('blue', 0);
  const gapAt = (x, z) => gapBetween(car, { x: car.position.x + x, y: car.position.y, z });
  expect(gapAt(3, 0)).toBeCloseTo(3 - CAR.z - BALL_RADIUS);
  expect(gapAt(0, 1.5)).toBeCloseTo(1.5 - CAR.x - BALL_RADIUS);
});
