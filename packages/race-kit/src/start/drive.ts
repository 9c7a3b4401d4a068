import type { Vec3 } from '@ghostline/core';
import { createBot } from '../bots/bot.js';
import type { BotKind } from '../bots/kinds.js';
import type { Point } from '../math.js';
import { copyRacer, createRacer, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import type { Track } from '../track/track.js';

/** Turns a position or a velocity in the race's metres into the units and axes in which the other cars are drawn. */
export type ToWorld = (point: Point) => Vec3;

export const inMetres: ToWorld = ({ x, z }) => ({ x, y: 0, z });

/** A bot alone on the track, from a place on the grid until `isDone`. Index `n` is `n` ticks after the lights went out. */
export function driveFromGrid(
  track: Track,
  kind: BotKind,
  slot: number,
  isDone: (racer: Racer, tick: number) => boolean,
): Racer[] {
  const rules: Rules = { track, laps: 2, startTick: 0, endTick: null };
  const drive = createBot(track, kind, slot);
  const racer = createRacer(rules, slot);
  const states = [copyRacer(racer)];
  for (let tick = 1; !isDone(racer, tick); tick++) {
    stepRacer(racer, drive(racer), tick, rules);
    states.push(copyRacer(racer));
  }
  return states;
}
