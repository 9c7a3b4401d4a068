import type { Controls } from '../sim/controls.js';
import { createRacer, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import { TICK_MS } from '../sim/ticks.js';
import type { TrackId } from '../track/layouts.js';
import { getTrack, type Track } from '../track/track.js';
import { createBot } from './bot.js';
import { BOT_KINDS, type BotKind } from './kinds.js';

export interface BotLapsOptions {
  track: TrackId;
  bot: BotKind;
  /** From 1 to 1,000. Default: 3. */
  laps?: number;
  /** A whole number. Default: 1. */
  seed?: number;
}

/** A car's state after one tick, with the controls that led to it. `time` is in ms from the start. */
export type Frame = Racer & { time: number; controls: Controls };

export interface BotLaps {
  track: Track;
  /** Sixty a second, from pole position to the finish. */
  frames: Frame[];
  /** In ms. The first includes the standing start. */
  lapTimes: number[];
}

/** Drives one bot round a track, with no server. The same options give the same laps. */
export function recordBotLaps({ track: id, bot, laps = 3, seed = 1 }: BotLapsOptions): BotLaps {
  if (!BOT_KINDS.includes(bot)) throw new RangeError(`There is no bot "${bot}". The bots are ${BOT_KINDS.join(', ')}`);
  if (!Number.isInteger(laps) || laps < 1 || laps > 1000) {
    throw new RangeError(`laps must be a whole number from 1 to 1000, but is ${laps}`);
  }
  if (!Number.isInteger(seed)) throw new RangeError(`seed must be a whole number, but is ${seed}`);
  const rules: Rules = { track: getTrack(id), laps, startTick: 0, endTick: null };
  const drive = createBot(rules.track, bot, seed);
  const racer = createRacer(rules, 0);
  const frames: Frame[] = [];
  const lapTimes: number[] = [];
  for (let tick = 1; racer.finishTick === null; tick++) {
    const controls = drive(racer);
    stepRacer(racer, controls, tick, rules);
    frames.push({ ...racer, time: tick * TICK_MS, controls });
    if (racer.lapStart === tick && racer.lastLap) lapTimes.push(racer.lastLap * TICK_MS);
  }
  return { track: rules.track, frames, lapTimes };
}
