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
  // As when positions are rounded hard to save bytes.
  const isCoarse = random.chance(0.06);
  return {
    velocity: random.pick(['true', 'differenced', 'none']),
    ticks: random.pick(ticks),
    isUneven: random.chance(0.7),
    timeNoise: random.sometimes(0.4, 2e-4, 7e-3),
    shake: isCoarse ? random.spread(1e-3, 8e-3) : random.sometimes(0.3, 3e-5, 1e-3),
    shakeLife: random.spread(0.02, isCoarse ? 0.04 : 0.2),
    velocityNoise: random.sometimes(0.2, 0.001, 0.008),
  };
}

export function record(
  simulation: Simulation,
  from: number,
  seconds: number,
  reporting: Reporting,
  random: Random,
): Sample[] {
  const { ticks, isUneven, timeNoise, shake, shakeLife, velocityNoise } = reporting;
  const [shakeX, shakeY, shakeZ] = [shakeLife, shakeLife, shakeLife].map((seconds) => random.wander(seconds));
  const lift = random.chance(0.3) ? 1 : 0;
  const samples: Sample[] = [];
  for (let tick = 0, due = 0; tick * TICK < seconds; tick++) {
    const { x, y, z, vx, vy, vz, groundSpeed } = simulation.next().value;
    // A 2D game stays on its plane.
    const depth = z === 0 ? 0 : groundSpeed;
    const [dx, dy, dz] = shake
      ? [shake * groundSpeed * shakeX(), shake * lift * depth * shakeY(), shake * depth * shakeZ()]
      : [0, 0, 0];
    if (tick < due) continue;
    due = tick + ticks + (isUneven && ticks > 1 ? Math.round(0.6 * random.normal()) : 0);
    const late = timeNoise && timeNoise * random.normal();
    const time = 1000 * (from + tick * TICK);
    const position = { x: x + dx + vx * late, y: y + dy + vy * late, z: z + dz + vz * late };
    const last = samples.at(-1);
    let velocity: Vec3 | undefined;
    if (reporting.velocity === 'differenced' && last) {
      const slope = (axis: keyof Vec3): number => (1000 * (position[axis] - last.position[axis])) / (time - last.time);
      velocity = { x: slope('x'), y: slope('y'), z: slope('z') };
    } else if (reporting.velocity !== 'none') {
      velocity = {
        x: vx + velocityNoise * groundSpeed * random.normal(),
        y: vy,
        z: vz + velocityNoise * depth * random.normal(),
      };
    }
    samples.push({ time, position, velocity });
  }
  return samples;
}
