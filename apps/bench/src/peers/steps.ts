import type { Sample } from '../drives.js';

export type Moving = Record<'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz', number>;
/** The rate of turn on the ground, in radians a second, and the rate of change of speed. */
export type Bend = Record<'turn' | 'acceleration', number>;

export type Acceleration = Record<'ax' | 'ay' | 'az', number>;

/** The time constants, in seconds, with which an arc straightens, steadies and levels out. */
const [TURN_LIFE, ACCELERATION_LIFE, CLIMB_LIFE] = [1.5, 1, 0.7];
/** Anything past these is a crash or noise. */
const [MOST_TURN, MOST_ACCELERATION] = [3, 30];

const limit = (value: number, most: number): number => Math.max(-most, Math.min(most, value));

export function bendBetween({ time: then, velocity: u }: Sample, { time, velocity: v }: Sample): Bend {
  const seconds = (time - then) / 1000;
  if (seconds <= 0) return { turn: 0, acceleration: 0 };
  return {
    turn: limit(Math.atan2(u.x * v.z - u.z * v.x, u.x * v.x + u.z * v.z) / seconds, MOST_TURN),
    acceleration: limit((Math.hypot(v.x, v.z) - Math.hypot(u.x, u.z)) / seconds, MOST_ACCELERATION),
  };
}

export function accelerationBetween({ time: then, velocity: u }: Sample, { time, velocity: v }: Sample): Acceleration {
  const rate = time > then ? 1000 / (time - then) : 0;
  return { ax: (v.x - u.x) * rate, ay: (v.y - u.y) * rate, az: (v.z - u.z) * rate };
}

/** Keeps the acceleration on every axis, as gravity does. */
export function parabolaStep(car: Moving & Acceleration, seconds: number): void {
  car.x += (car.vx + (car.ax * seconds) / 2) * seconds;
  car.y += (car.vy + (car.ay * seconds) / 2) * seconds;
  car.z += (car.vz + (car.az * seconds) / 2) * seconds;
  car.vx += car.ax * seconds;
  car.vy += car.ay * seconds;
  car.vz += car.az * seconds;
}

export function straightStep(car: Moving, seconds: number): void {
  car.x += car.vx * seconds;
  car.y += car.vy * seconds;
  car.z += car.vz * seconds;
}

/** Keeps turning and speeding up, ever less. The position moves by the step's mean velocity. */
export function arcStep(car: Moving & Bend, seconds: number): void {
  const { vx, vz, turn, acceleration } = car;
  const speed = Math.sqrt(vx * vx + vz * vz);
  const gain = speed > 0 ? Math.max(0, speed + acceleration * seconds) / speed : 0;
  const cos = gain * Math.cos(turn * seconds);
  const sin = gain * Math.sin(turn * seconds);
  car.vx = vx * cos - vz * sin;
  car.vz = vx * sin + vz * cos;
  car.x += ((vx + car.vx) / 2) * seconds;
  car.y += car.vy * seconds;
  car.z += ((vz + car.vz) / 2) * seconds;
  car.vy *= 1 - seconds / CLIMB_LIFE;
  car.turn *= 1 - seconds / TURN_LIFE;
  car.acceleration *= 1 - seconds / ACCELERATION_LIFE;
}
