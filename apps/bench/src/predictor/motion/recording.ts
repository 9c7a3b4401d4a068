// Motion as games report it: at their own rate, with rounding and noise, and with velocities true, differenced or absent.
import type { Vec3 } from '@ghostline/core';
import type { Sample } from '@ghostline/lab';
import { type Simulation, TICK } from './body.js';
import type { Random } from './random.js';

export interface Reporting {
  velocity: 'true' | 'differenced' | 'none';
  /** The ticks between samples, and whether that varies. */
  ticks: number;
  isUneven: boolean;
  /** The error of the timestamps, in seconds. */
  timeNoise: number;
  /** Shaking of the position, in seconds of travel, and the seconds over which it changes. */
  shake: number;
  shakeLife: number;
  /** As a share of the speed. */
  velocityNoise: number;
}

export function randomReporting(random: Random, ticks: readonly number[]): Reporting {
  return {
    velocity: random.pick(['true', 'differenced', 'none']),
    ticks: random.pick(ticks),
    isUneven: random.chance(0.7),
    timeNoise: random.sometimes(0.4, 2e-4, 5e-3),
    shake: random.sometimes(0.35, 3e-5, 1e-3),
    shakeLife: random.spread(0.02, 0.2),
    velocityNoise: random.sometimes(0.2, 0.001, 0.008),
  };
}

export function record(simulation: Simulation, from: number, seconds: number, reporting: Reporting, random: Random): Sample[] {
  const { ticks, isUneven, timeNoise, shake, shakeLife, velocityNoise } = reporting;
  const [shakeX, shakeZ] = [random.wander(shakeLife), random.wander(shakeLife)];
  const samples: Sample[] = [];
  for (let tick = 0, due = 0; tick * TICK < seconds; tick++) {
    const { x, y, z, vx, vy, vz, groundSpeed } = simulation.next().value;
    // A 2D game stays on its plane.
    const depth = z === 0 ? 0 : groundSpeed;
    const [dx, dz] = shake ? [shake * groundSpeed * shakeX(), shake * depth * shakeZ()] : [0, 0];
    if (tick < due) continue;
    due = tick + ticks + (isUneven && ticks > 1 ? Math.round(0.6 * random.normal()) : 0);
    const late = timeNoise && timeNoise * random.normal();
    const time = 1000 * (from + tick * TICK);
    const position = { x: x + dx + vx * late, y: y + vy * late, z: z + dz + vz * late };
    const last = samples.at(-1);
    let velocity: Vec3 | undefined;
    if (reporting.velocity === 'differenced' && last) {
      const slope = (axis: keyof Vec3): number => (1000 * (position[axis] - last.position[axis])) / (time - last.time);
      velocity = { x: slope('x'), y: slope('y'), z: slope('z') };
    } else if (reporting.velocity !== 'none') {
      velocity = { x: vx + velocityNoise * groundSpeed * random.normal(), y: vy, z: vz + velocityNoise * depth * random.normal() };
    }
    samples.push({ time, position, velocity });
  }
  return samples;
}
