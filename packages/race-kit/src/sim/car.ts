import { clamp, type Placement, wrapAngle } from '../math.js';
import type { Controls } from './controls.js';
import { TICK_RATE } from './ticks.js';

/** A car's motion, in metres, radians and seconds. */
export interface Car extends Placement {
  vx: number;
  vz: number;
  /** The rate of change of the heading. */
  spin: number;
  /** The front wheels, from −1 (left) to 1 (right). */
  steer: number;
}

const STEP = 1 / TICK_RATE;
// Accelerations are in m/s², and rates are per second.
const ENGINE = 15;
const TOP_SPEED = 50;
const BRAKES = 28;
const REVERSE_SPEED = 9;
const ROLLING_DRAG = 6;
const GRASS_DRAG_RATE = 0.75;
const ROAD_GRIP = 24;
const GRASS_GRIP = 20;
/** How fast the tyres take up sideways speed, short of the limit of grip. */
const TYRE_RATE = 7;
/** What full lock asks of the tyres. It is more than they have, so the car slides a little. */
const FULL_LOCK = 31;
const TIGHTEST_RADIUS = 8;
/** How fast the nose swings back to the line of travel, so that a slide never becomes a spin. */
const ALIGNING_RATE = 1.2;
const STEERING_RATE = 6;
const SPIN_RATE = 14;

export const forwardSpeed = (car: Car): number => car.vx * Math.sin(car.heading) + car.vz * Math.cos(car.heading);
/** Positive when the car slides to its left. */
export const sideSpeed = (car: Car): number => car.vx * Math.cos(car.heading) - car.vz * Math.sin(car.heading);

/** The spin that full lock asks for at a speed. It falls as speed rises, which makes a key as good as a wheel. */
export const spinAtFullLock = (speed: number): number => Math.min(speed / TIGHTEST_RADIUS, FULL_LOCK / speed);

const towards = (from: number, to: number, most: number): number => from + clamp(to - from, -most, most);

function applyPedals(speed: number, { throttle, brake }: Controls): number {
  if (brake > 0 && throttle === 0 && speed <= 0) return towards(speed, -REVERSE_SPEED, brake * ENGINE * 0.5 * STEP);
  const driven = speed + throttle * ENGINE * (1 - speed / TOP_SPEED) * STEP;
  return towards(driven, 0, (brake * BRAKES + (1 - throttle) * ROLLING_DRAG) * STEP);
}

/** Moves a car on by one tick, in place. */
export function stepCar(car: Car, controls: Controls, onGrass: boolean): void {
  const drag = onGrass ? 1 - GRASS_DRAG_RATE * STEP : 1;
  const grip = onGrass ? GRASS_GRIP : ROAD_GRIP;
  const forward = applyPedals(forwardSpeed(car), controls) * drag;
  const sliding = sideSpeed(car);
  const side = towards(sliding, 0, Math.min(grip, Math.abs(sliding) * TYRE_RATE) * STEP) * drag;
  const sin = Math.sin(car.heading);
  const cos = Math.cos(car.heading);
  car.vx = forward * sin + side * cos;
  car.vz = forward * cos - side * sin;
  car.x += car.vx * STEP;
  car.z += car.vz * STEP;

  car.steer = towards(car.steer, controls.steer, STEERING_RATE * STEP);
  const steered = -car.steer * Math.sign(forward) * spinAtFullLock(Math.abs(forward));
  const aligning = ALIGNING_RATE * Math.atan2(side, Math.abs(forward) + 1);
  car.spin += (steered + aligning - car.spin) * SPIN_RATE * STEP;
  car.heading = wrapAngle(car.heading + car.spin * STEP);
}
