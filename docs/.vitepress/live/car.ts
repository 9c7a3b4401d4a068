import type { Vec3 } from '@ghostline/core';
import {
  type BotKind,
  type Controls,
  createBot,
  createRacer,
  stepRacer,
  TICK_MS,
  type Track,
} from '@ghostline/race-kit';

/** The car's true state after one tick. */
export interface Truth {
  time: number;
  position: Vec3;
  velocity: Vec3;
  rotation: number;
  teleport: boolean;
}

export interface Car {
  /** The last 40 s, oldest first. New ghosts replay it, so a change of settings shows at once. */
  readonly past: Truth[];
  step(): Truth;
}

export const TICKS_KEPT = 2400;

/** A car of the demo race, driven by a bot or by the given controls. */
export function createCar(track: Track, driver: BotKind | Controls): Car {
  const rules = { track, laps: Number.POSITIVE_INFINITY, startTick: 0, endTick: null };
  const racer = createRacer(rules, 0);
  const drive = typeof driver === 'string' ? createBot(track, driver, 1) : (): Controls => driver;
  const past: Truth[] = [];
  let tick = 0;
  return {
    past,
    step(): Truth {
      const { resets } = racer;
      stepRacer(racer, drive(racer), ++tick, rules);
      const truth = {
        time: tick * TICK_MS,
        position: { x: racer.x, y: 0, z: racer.z },
        velocity: { x: racer.vx, y: 0, z: racer.vz },
        rotation: racer.heading,
        teleport: racer.resets !== resets,
      };
      if (past.push(truth) > TICKS_KEPT) past.shift();
      return truth;
    },
  };
}
