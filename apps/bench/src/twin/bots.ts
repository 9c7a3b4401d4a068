import { BOT_KINDS, type BotKind } from '@ghostline/race-kit';
import { HELD_OUT, positionError, type RaceRecording, recordRace } from '@ghostline/race-kit/internal/train';
import { createRaceModel, type Driven, type RaceModel, TICK_RATE } from '@ghostline/race-kit/internal/twin';
import { createTwin, type EngineName } from '@ghostline/twin';
import { evaluate } from '@ghostline/twin/train';
import { cpuTime } from './cpu-time.js';
import { atMostHalf, errorRow, mean, OUTAGE_HEADING, OUTAGES, outagesAt, type Section } from './table.js';

export type RaceWeights = Parameters<typeof createRaceModel>[1];

/** No training seed reaches these. */
const SEEDS = [-1, -2, -3, -4];
const RACE_SECONDS = 75;
/** Every model is cut off at the same ticks: twice a second, from a second into the race. */
const CUTS = { spacing: 30, history: TICK_RATE };
const PLAYERS_IN_OUTAGE = 16;

const racesOf = (bot: BotKind): RaceRecording[] =>
  SEEDS.flatMap((seed) => recordRace(HELD_OUT.track, bot, seed, RACE_SECONDS));
const errorsOf = (model: RaceModel, races: RaceRecording[]): number[][] =>
  evaluate(model, races, { ...CUTS, outages: outagesAt(), distance: positionError });

const CONSTANT_VELOCITY: RaceModel = {
  ...createRaceModel([]),
  physics: {
    predict: ({ next: { physics: car } }) => ({ ...car, x: car.x + car.vx / TICK_RATE, z: car.z + car.vz / TICK_RATE }),
  },
  rules: undefined,
};

export function heldOutBots(weights: RaceWeights): Section {
  const races = racesOf(HELD_OUT.bot);
  const mix = (...networks: EngineName[]): number[][] => errorsOf(createRaceModel(networks, weights), races);
  const [repeated, twin] = [mix(), errorsOf(createRaceModel(undefined, weights), races)];
  return {
    title: `Bot laps: \`${HELD_OUT.bot}\` on \`${HELD_OUT.track}\`, both left out of training (${twin[0].length} outages)`,
    rows: [
      OUTAGE_HEADING,
      errorRow('Constant velocity', errorsOf(CONSTANT_VELOCITY, races)),
      errorRow('Repeating the last input', repeated),
      errorRow('The twin: a network for behaviour', twin),
      errorRow('Networks for behaviour and physics', mix('behaviour', 'physics')),
      errorRow('Networks for behaviour and rules', mix('behaviour', 'rules')),
      errorRow('Networks for all three', mix('behaviour', 'physics', 'rules')),
    ],
    targets: OUTAGES.slice(1).map((seconds) => atMostHalf('repeating the last input', seconds, twin, repeated)),
  };
}

export function otherBots(weights: RaceWeights): Section {
  const rows = BOT_KINDS.filter((bot) => bot !== HELD_OUT.bot).flatMap((bot) => {
    const races = racesOf(bot);
    return [
      errorRow(`\`${bot}\`, repeating the last input`, errorsOf(createRaceModel([]), races)),
      errorRow(`\`${bot}\`, the twin`, errorsOf(createRaceModel(undefined, weights), races)),
    ];
  });
  return {
    title: `Bot laps: the kinds trained on, on \`${HELD_OUT.track}\``,
    rows: [OUTAGE_HEADING, ...rows],
    targets: [],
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
    title: 'Each network against the exact code, after 1 s with the real controls',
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

/** The CPU time of a tick, in ms, when no player sends input: the mean over twenty 2 s outages, after one to warm up. */
function tickCost(model: RaceModel, { states, world }: RaceRecording): number {
  const [outages, length] = [20, 2 * TICK_RATE];
  let spent = 0;
  for (let outage = 0; outage <= outages; outage++) {
    const twin = createTwin(model, { limit: length });
    for (let id = 0; id < PLAYERS_IN_OUTAGE; id++) {
      for (let tick = 1; tick <= TICK_RATE; tick++) twin.observe(id, tick, states[50 * id + 20 * outage + tick], world);
    }
    const start = cpuTime();
    for (let tick = TICK_RATE + 1; tick <= TICK_RATE + length; tick++) {
      for (let id = 0; id < PLAYERS_IN_OUTAGE; id++) twin.predict(id, tick, world);
    }
    if (outage > 0) spent += cpuTime() - start;
  }
  return spent / (outages * length);
}

export function cost(weights: RaceWeights): Section {
  const [race] = recordRace(HELD_OUT.track, HELD_OUT.bot, SEEDS[0], RACE_SECONDS);
  const mixes: [string, EngineName[] | undefined][] = [
    ['The twin', undefined],
    ['Networks for all three', ['behaviour', 'physics', 'rules']],
    ['Repeating the last input', []],
  ];
  const costs = mixes.map(([, networks]) => tickCost(createRaceModel(networks, weights), race));
  const percents = costs.map((ms) => (ms * TICK_RATE) / 10);
  return {
    title: `The cost of ${PLAYERS_IN_OUTAGE} silent players`,
    rows: [
      ['CPU time', 'ms a tick', 'Of a 60 Hz tick'],
      ...mixes.map(([name], i) => [name, costs[i].toFixed(2), `${percents[i].toFixed(1)}%`]),
    ],
    targets: [{ statement: `Under 10% of a tick: ${percents[0].toFixed(1)}%`, isMet: percents[0] < 10 }],
  };
}
