import type { EntityId } from '@ghostline/core';
import type { Sample } from '../drives.js';

/** A simulated crowd, and how it is sent. Times are in ms. */
export interface Scene {
  name: string;
  interval: number;
  latency: number;
  /** How long ten of the crowd have played before it starts, leaving their routes. */
  history: number;
  /** How long the whole crowd plays before it is timed. */
  warmUp: number;
  idOf(index: number): EntityId;
  stateOf(index: number, time: number): Sample;
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** From 0 to 1, and evenly spread over any number of entities. */
const share = (index: number, stride: number): number => (index * stride) % 1;

const LAP_MS = 40_000;

/** Cars on one closed, winding track of about 1.5 km. Each has its own place, lane and pace. */
export const TRACK: Scene = {
  name: 'winding track',
  interval: 100,
  latency: 250,
  history: 2 * LAP_MS,
  warmUp: 2000,
  idOf: (car: number): string => `car-${car}`,
  stateOf(car: number, time: number): Sample {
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
  },
};

const ARENA_SIZE = 100;

/** Players in a flat arena, each on a circle of its own, of 3 to 8 m in radius, at 5 to 10 m/s either way round. */
export const CIRCLES: Scene = {
  name: 'tight circles',
  interval: 50,
  latency: 50,
  history: 0,
  // The slowest circle takes this long, so each player has a route of its own behind it.
  warmUp: 10_000,
  idOf: (player: number): number => player,
  stateOf(player: number, time: number): Sample {
    const radius = 3 + 5 * share(player, Math.E);
    const speed = (5 + 5 * share(player, Math.SQRT2)) * (player % 2 ? -1 : 1);
    const angle = player + ((speed / radius) * time) / 1000;
    const [x, z] = [ARENA_SIZE * share(player, GOLDEN_RATIO), ARENA_SIZE * share(player, Math.sqrt(3))];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return {
      time,
      position: { x: x + radius * cos, y: 0, z: z + radius * sin },
      velocity: { x: -speed * sin, y: 0, z: speed * cos },
    };
  },
};

export const SCENES = { track: TRACK, circles: CIRCLES };

/** The frames from one snapshot to the next, at 60 a second. */
export const framesPerTick = ({ interval }: Scene): number => Math.round((60 * interval) / 1000);

export const crowdAt = (scene: Scene, count: number, time: number): Sample[] =>
  Array.from({ length: count }, (_, index) => scene.stateOf(index, time));

export const idsFor = (scene: Scene, count: number): EntityId[] =>
  Array.from({ length: count }, (_, index) => scene.idOf(index));
