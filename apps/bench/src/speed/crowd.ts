import type { Sample } from '../drives.js';

export const INTERVAL_MS = 100;
export const LATENCY_MS = 250;
export const FRAMES_PER_TICK = 6;
export const LAP_MS = 40_000;

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** From 0 to 1, and evenly spread over any number of cars. */
const share = (car: number, stride: number): number => (car * stride) % 1;

/** A car on a closed, winding track of about 1.5 km. Each has its own place, lane and pace. */
function stateOf(car: number, time: number): Sample {
  const rate = ((0.95 + 0.1 * share(car, Math.SQRT2)) * 2 * Math.PI) / (LAP_MS / 1000);
  const angle = 2 * Math.PI * share(car, GOLDEN_RATIO) + (rate * time) / 1000;
  const radius = 196 + 8 * share(car, Math.E) + 50 * Math.sin(3 * angle) + 12 * Math.sin(5 * angle);
  const outward = rate * (150 * Math.cos(3 * angle) + 60 * Math.cos(5 * angle));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    time,
    position: { x: radius * cos, y: 3 * sin, z: radius * sin },
    velocity: { x: outward * cos - radius * rate * sin, y: 3 * rate * cos, z: outward * sin + radius * rate * cos },
  };
}

export const crowdAt = (count: number, time: number): Sample[] =>
  Array.from({ length: count }, (_, car) => stateOf(car, time));
