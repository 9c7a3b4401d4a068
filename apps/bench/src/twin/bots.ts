import type { Course, Motion } from '@ghostline/core';
import { BOT_KINDS, type BotKind, TRACK_IDS } from '@ghostline/race-kit';
import { HELD_OUT, positionError, type RaceRecording, recordRace } from '@ghostline/race-kit/internal/train';
import { createRaceModel, type Driven, type RaceModel, TICK_RATE } from '@ghostline/race-kit/internal/twin';
import type { EngineName, Weights } from '@ghostline/twin';
import { evaluate, type Recording, trainMotion } from '@ghostline/twin/train';
import { compare, errorsOn, rivalsOn } from './compare.js';
import { motionTwin, type Run } from './rivals.js';
import { atMostHalf, beatsAll, type Errors, errorRow, mean, OUTAGES, outagesAt, type Section } from './table.js';

export type RaceWeights = Parameters<typeof createRaceModel>[1];

/** No training seed reaches these. */
const SEEDS = [-1, -2, -3, -4];
const RACE_SECONDS = 75;
/** Every model is cut off at the same ticks: twice a second, from a second into the race. */
const CUTS = { spacing: TICK_RATE / 2, history: TICK_RATE };
const TRAINED_KINDS = BOT_KINDS.filter((bot) => bot !== HELD_OUT.bot);

export const racesOf = (bot: BotKind): RaceRecording[] =>
  SEEDS.flatMap((seed) => recordRace(HELD_OUT.track, bot, seed, RACE_SECONDS));
const errorsOf = (model: RaceModel, races: RaceRecording[]): Errors =>
  evaluate(model, races, { ...CUTS, outages: outagesAt(), distance: positionError });

/** A race without its controls and rules. */
export function motionOf({ race, driver, world, states }: RaceRecording): Recording<Motion, Course> & Run {
  const motions = states.map(({ racer: { x, z, vx, vz } }) => ({
    position: { x, y: 0, z },
    velocity: { x: vx, y: 0, z: vz },
  }));
  return { race, driver, tickRate: TICK_RATE, world: world.track.course, states: motions };
}

/** Trains the motion twin on each bot and track that is not held out: two races of each, and one more to validate. */
export function trainOnBots(): Promise<Weights> {
  const tracks = TRACK_IDS.filter((track) => track !== HELD_OUT.track);
  const racesFor = (seed: number): Recording<Motion, Course>[] =>
    tracks.flatMap((track) => TRAINED_KINDS.flatMap((bot) => recordRace(track, bot, seed, RACE_SECONDS))).map(motionOf);
  return trainMotion({ tickRate: TICK_RATE, training: [1, 2].flatMap(racesFor), validation: racesFor(3) });
}

/** The race's own twin, which knows the controls and the physics, beside the motion twin and the rivals of both. */
export function botLaps(bot: BotKind, weights: RaceWeights, motionWeights: Weights): Section {
  const races = racesOf(bot);
  const runs = races.map(motionOf);
  const [repeated, twin] = [createRaceModel([]), createRaceModel(undefined, weights)].map((model) =>
    errorsOf(model, races),
  );
  const rivals = { 'Repeating the last input': repeated, ...rivalsOn(runs) };
  const title = `Bot laps: \`${bot}\` (${twin[0].length} outages)`;
  const { rows, targets } = compare(title, runs, errorsOn(runs, motionTwin(motionWeights)), rivals);
  const halves =
    bot === HELD_OUT.bot
      ? OUTAGES.slice(1).map((seconds) => atMostHalf('repeating the last input', seconds, twin, repeated))
      : [];
  return {
    title,
    rows: [...rows, errorRow("The race's twin", twin)],
    targets: [...targets, beatsAll("The race's twin", twin, rivals), ...halves],
  };
}

/** Each network beside the code that it imitates, when both are given the real controls. */
export function againstExactCode(weights: RaceWeights): Section {
  // Every kind, as the one left out seldom leaves the road.
  const races = BOT_KINDS.flatMap((bot) => recordRace(HELD_OUT.track, bot, SEEDS[0], RACE_SECONDS));
  function measure(networks: EngineName[], distance: (a: Driven, b: Driven) => number): number {
    const errors = races.flatMap((race) => {
      const { states, firstTick = 0 } = race;
      if (states.length <= 2 * TICK_RATE) return [];
      const behaviour = { predict: ({ tick }: { tick: number }) => states[tick - firstTick] };
      const model = { ...createRaceModel(networks, weights), behaviour };
      return evaluate(model, [race], { ...CUTS, outages: [TICK_RATE], distance })[0];
    });
    return mean(errors);
  }
  function row(name: string, engine: EngineName, distance: (a: Driven, b: Driven) => number): string[] {
    return [name, ...[[engine], []].map((networks) => measure(networks, distance).toFixed(3))];
  }
  const wrong = (field: 'checkpoint' | 'lapsDone' | 'offTrack') => (a: Driven, b: Driven) =>
    a.racer[field] === b.racer[field] ? 0 : 100;
  return {
    title: 'Networks for physics and rules, after 1 s with the real controls',
    rows: [
      ['Mean error', 'Network', 'Exact code'],
      row('Physics: position, m', 'physics', positionError),
      row('Rules: distance along the track, m', 'rules', (a, b) => Math.abs(a.racer.distance - b.racer.distance)),
      row('Rules: wrong checkpoint, %', 'rules', wrong('checkpoint')),
      row('Rules: wrong lap, %', 'rules', wrong('lapsDone')),
      row('Rules: wrong on or off the track, %', 'rules', wrong('offTrack')),
    ],
    targets: [],
  };
}
