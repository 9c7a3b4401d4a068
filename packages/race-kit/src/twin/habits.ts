import { mix } from '../math.js';
import { forwardSpeed } from '../sim/car.js';
import type { Controls } from '../sim/controls.js';
import type { Racer } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';
import { stationAt, type Track } from '../track/track.js';

/** How a driver has driven lately, as running means. They come of real ticks only, so a roll-out cannot wear them away. */
export interface Habits {
  /** Sideways acceleration in bends, in m/s². */
  cornering: number;
  /** The brake pedal, when it is down. */
  braking: number;
  /** The throttle and the speed on straights. */
  throttle: number;
  speed: number;
  /** How far towards the inside the car is, as a share of the road's width: in a bend, and before one. */
  apex: number;
  entry: number;
  /** The gap between the steering and the wheels, which is wide for a driver with keys. */
  jerkiness: number;
}

export const USUAL_HABITS: Habits = {
  cornering: 16,
  braking: 0.4,
  throttle: 0.8,
  speed: 28,
  apex: 0.1,
  entry: 0,
  jerkiness: 0.05,
};

/** A bend is anything tighter than this curvature, per metre. */
const BEND = 1 / 90;
const ENTRY_LENGTH = 30;

/** A mean over about the last `seconds` in which it applied. */
const follow = (mean: number, applies: boolean, value: number, seconds: number): number =>
  applies ? mix(mean, value, 1 / ticksIn(seconds)) : mean;

/** The habits after one more real tick. */
export function learnHabits(habits: Habits, controls: Controls, racer: Racer, track: Track): Habits {
  const speed = forwardSpeed(racer);
  if (speed < 10) return habits;
  const { x, z, heading, curvature } = stationAt(track, racer.distance);
  const coming = stationAt(track, racer.distance + ENTRY_LENGTH).curvature;
  const left = ((racer.x - x) * Math.cos(heading) - (racer.z - z) * Math.sin(heading)) / track.width;
  const isInBend = Math.abs(curvature) > BEND;
  const isEntering = !isInBend && Math.abs(coming) > BEND;
  const isOnStraight = !isInBend && !isEntering;
  return {
    cornering: follow(habits.cornering, isInBend, Math.abs(racer.spin) * speed, 4),
    braking: follow(habits.braking, controls.brake > 0, controls.brake, 1.5),
    throttle: follow(habits.throttle, isOnStraight, controls.throttle, 3),
    speed: follow(habits.speed, isOnStraight, speed, 3),
    apex: follow(habits.apex, isInBend, left * Math.sign(curvature), 4),
    entry: follow(habits.entry, isEntering, left * Math.sign(coming), 2),
    jerkiness: follow(habits.jerkiness, true, Math.abs(controls.steer - racer.steer), 2),
  };
}
