import {
  type BotKind,
  type Controls,
  createBot,
  createRacer,
  stepRacer,
  TICK_MS,
  type Track,
} from '@ghostline/race-kit';
import type { Mover, Truth } from './mover.js';

/** A car of the demo race, driven by a bot or by the given controls. */
export function createCar(track: Track, driver: BotKind | Controls): Mover {
  const rules = { track, laps: Number.POSITIVE_INFINITY, startTick: 0, endTick: null };
  const racer = createRacer(rules, 0);
  const drive = typeof driver === 'string' ? createBot(track, driver, 1) : (): Controls => driver;
  let tick = 0;
  return {
    name: 'car',
    level: track,
    step(): Truth {
      const { resets } = racer;
      stepRacer(racer, drive(racer), ++tick, rules);
      return {
        time: tick * TICK_MS,
        position: { x: racer.x, y: 0, z: racer.z },
        velocity: { x: racer.vx, y: 0, z: racer.vz },
        rotation: racer.heading,
        teleport: racer.resets !== resets,
      };
    },
  };
}
