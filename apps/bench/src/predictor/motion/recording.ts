// Motion as games report it: at their own rate, with rounding and noise, and with velocities true, differenced or absent.
import type { Vec3 } from '@ghostline/core';
import type { Sample } from '@ghostline/lab';
import { type Simulation, TICK } from './body.js';
import type { Random } from './random.js';

export interface Reporting {
  /** A differenced velocity is the slope of the last two positions, and an extrapolated one of the last three. */
  velocity: 'true' | 'differenced' | 'extrapolated' | 'none';
  /** The ticks between samples, and whether that varies. */
  ticks: number;
  isUneven: boolean;
  /** Samples are skipped, for up to `QUIET_TICKS`, until the velocity has changed by this share of the speed. */
  tolerance: number;
  /** The error of the timestamps, in seconds. */
  timeNoise: number;
  /** Shaking of the position, in seconds of travel, and the seconds over which it changes. */
  shake: number;
  shakeLife: number;
  /** As a share of the speed. */
  velocityNoise: number;
}

const QUIET_TICKS = 12;

export function randomReporting(random: Random, ticks: readonly number[]): Reporting {
  // As when positions are rounded hard to save bytes.
  const isCoarse = random.chance(0.06);
  return {
    velocity: random.pick(['true', 'true', 'differenced', 'extrapolated', 'none', 'none']),
    ticks: random.pick(ticks),
    isUneven: random.chance(0.7),
    tolerance: random.sometimes(0.15, 0.02, 0.1),
    timeNoise: random.sometimes(0.4, 2e-4, 7e-3),
    shake: isCoarse ? random.spread(1e-3, 8e-3) : random.sometimes(0.3, 3e-5, 1e-3),
    shakeLife: random.spread(0.02, isCoarse ? 0.04 : 0.2),
    velocityNoise: random.sometimes(0.2, 0.001, 0.008),
  };
}

function slopeAt(next: Sample, samples: readonly Sample[], isExtrapolated: boolean): Vec3 {
  const [first, last] = samples.slice(-2);
  const ahead = isExtrapolated ? (next.time - last.time) / (next.time - first.time) : 0;
  function slope(axis: keyof Vec3): number {
    const early = (last.position[axis] - first.position[axis]) / (last.time - first.time);
    const late = (next.position[axis] - last.position[axis]) / (next.time - last.time);
    return 1000 * (late + (late - early) * ahead);
  }
  return { x: slope('x'), y: slope('y'), z: slope('z') };
}

export function record(
  simulation: Simulation,
  from: number,
  seconds: number,
  reporting: Reporting,
  random: Random,
): Sample[] {
  const { ticks, isUneven, tolerance, timeNoise, shake, shakeLife, velocityNoise } = reporting;
  const [shakeX, shakeY, shakeZ] = [shakeLife, shakeLife, shakeLife].map((seconds) => random.wander(seconds));
  const lift = random.chance(0.3) ? 1 : 0;
  const isDerived = reporting.velocity === 'differenced' || reporting.velocity === 'extrapolated';
  const samples: Sample[] = [];
  let sampled = { tick: -Infinity, vx: 0, vy: 0, vz: 0 };
  for (let tick = 0, due = 0; tick * TICK < seconds; tick++) {
    const { x, y, z, vx, vy, vz, groundSpeed } = simulation.next().value;
    // A 2D game stays on its plane.
    const depth = z === 0 ? 0 : groundSpeed;
    const [dx, dy, dz] = shake
      ? [shake * groundSpeed * shakeX(), shake * lift * depth * shakeY(), shake * depth * shakeZ()]
      : [0, 0, 0];
    if (tick < due) continue;
    const change = Math.abs(vx - sampled.vx) + Math.abs(vy - sampled.vy) + Math.abs(vz - sampled.vz);
    if (change < tolerance * groundSpeed && tick < sampled.tick + QUIET_TICKS) continue;
    sampled = { tick, vx, vy, vz };
    due = tick + ticks + (isUneven && ticks > 1 ? Math.round(0.25 * ticks * random.normal()) : 0);
    const late = timeNoise && timeNoise * random.normal();
    const time = 1000 * (from + tick * TICK);
    const position = { x: x + dx + vx * late, y: y + dy + vy * late, z: z + dz + vz * late };
    let velocity: Vec3 | undefined;
    if (isDerived && samples.length > 1) {
      velocity = slopeAt({ time, position }, samples, reporting.velocity === 'extrapolated');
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
