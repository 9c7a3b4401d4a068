import type { Recording } from '@ghostline/twin/train';
import { createBot } from '../bots/bot.js';
import { BOT_KINDS, type BotKind, STYLES, type Style } from '../bots/kinds.js';
import { between, type Random, seededRandom } from '../random.js';
import { createRacer, type Rules, stepRacer } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';
import { LAYOUTS, TRACK_IDS, type TrackId } from '../track/layouts.js';
import type { Corner } from '../track/outline.js';
import { buildTrack, getTrack, type Track } from '../track/track.js';
import { learnHabits, USUAL_HABITS } from './habits.js';
import type { Driven } from './state.js';

export type RaceRecording = Recording<Driven, Rules>;

/** Never trained or validated on: the demo's default track, and its autopilot. */
export const HELD_OUT: { track: TrackId; bot: BotKind } = { track: 'orchard', bot: 'ace' };

const TRACKS = TRACK_IDS.filter((id) => id !== HELD_OUT.track);
const KINDS = BOT_KINDS.filter((bot) => bot !== HELD_OUT.bot).map((bot) => STYLES[bot]);
const TRAINING_RACE = ticksIn(40);

const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)];

/** Each trait from within the range of the kinds trained on. With only those three, a network learns them by heart. */
function crossKinds(random: Random): Style {
  const style = { ...pick(KINDS, random), line: pick(['racing', 'inside'] as const, random) };
  for (const trait of [
    'reach',
    'cornering',
    'braking',
    'topSpeed',
    'wander',
    'unevenness',
    'secondsPerMistake',
  ] as const) {
    const values = KINDS.map((kind) => kind[trait]);
    style[trait] = between(random, Math.min(...values), Math.max(...values));
  }
  return style;
}

/** One of the tracks trained on, at another size and width, and perhaps mirrored or driven backwards. */
function varyTrack(random: Random): Track {
  const id = pick(TRACKS, random);
  const [scale, side] = [between(random, 0.95, 1.5), pick([1, -1], random)];
  const corners = LAYOUTS[id].corners.map(([x, z, radius]): Corner => [side * scale * x, scale * z, scale * radius]);
  if (random() < 0.5) corners.reverse();
  return buildTrack(id, { ...LAYOUTS[id], width: between(random, 12, 16), corners });
}

/** A bot's first `ticks` of a race, cut wherever the car was put back on the road. */
function record(track: Track, bot: BotKind | Style, seed: number, ticks: number): RaceRecording[] {
  const world: Rules = { track, laps: 1000, startTick: 0, endTick: null };
  const drive = createBot(track, bot, seed);
  const racer = createRacer(world, 0);
  const parts: (RaceRecording & { states: Driven[] })[] = [];
  let habits = USUAL_HABITS;
  for (let tick = 1; tick <= ticks; tick++) {
    const controls = drive(racer);
    stepRacer(racer, controls, tick, world);
    habits = learnHabits(habits, controls, racer, track);
    parts[racer.resets] ??= { race: `race ${seed}`, driver: `driver ${seed}`, world, firstTick: tick, states: [] };
    parts[racer.resets].states.push({ controls, habits, racer: { ...racer } });
  }
  return parts;
}

export const recordRace = (id: TrackId, bot: BotKind, seed: number, seconds: number): RaceRecording[] =>
  record(getTrack(id), bot, seed, ticksIn(seconds));

/** A race with a driver and a track of its own, both made from those that are not held out. */
export function recordTrainingRace(seed: number): RaceRecording[] {
  const random = seededRandom(seed);
  return record(varyTrack(random), crossKinds(random), seed, TRAINING_RACE);
}
