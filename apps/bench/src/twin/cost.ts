import { HELD_OUT } from '@ghostline/race-kit/internal/train';
import { createRaceModel, TICK_RATE } from '@ghostline/race-kit/internal/twin';
import { createMotionTwin, createTwin, type EngineName, type Twin, type Weights } from '@ghostline/twin';
import { motionOf, type RaceWeights, racesOf } from './bots.js';
import { cpuTime } from './cpu-time.js';
import type { Section } from './table.js';

const PLAYERS = 16;
/** How far apart in the recording the players are, in ticks. */
const GAP = 50;
const OUTAGE_COUNT = 20;
/** In ticks: of input before each outage, and of the outage. */
const [HEARD, SILENT] = [TICK_RATE, 2 * TICK_RATE];

/** The CPU time of a tick, in ms, with every player's input and with nobody's. */
interface Cost {
  heard: number;
  silent: number;
}

/** The mean over all outages, after one to warm up. Each goes on from the last real tick, as when late inputs arrive. */
function costOf<State, World>(twin: Twin<State, World>, states: readonly State[], world: World): Cost {
  function time(from: number, ticks: number, act: (id: number, tick: number) => void): number {
    const start = cpuTime();
    for (let tick = from; tick < from + ticks; tick++) for (let id = 0; id < PLAYERS; id++) act(id, tick);
    return (cpuTime() - start) / ticks / OUTAGE_COUNT;
  }
  const observe = (id: number, tick: number): unknown => twin.observe(id, tick, states[GAP * id + tick], world);
  const cost = { heard: 0, silent: 0 };
  for (let outage = 0; outage <= OUTAGE_COUNT; outage++) {
    const from = outage * HEARD;
    const heard = time(from, HEARD, observe);
    const silent = time(from + HEARD, SILENT, (id, tick) => twin.predict(id, tick, world));
    if (outage === 0) continue;
    cost.heard += heard;
    cost.silent += silent;
  }
  return cost;
}

export function cost(weights: RaceWeights, motionWeights: Weights): Section {
  const [race] = racesOf(HELD_OUT.bot);
  const { world: course, states } = motionOf(race);
  const withNetworks = (networks?: EngineName[]): Cost =>
    costOf(createTwin(createRaceModel(networks, weights)), race.states, race.world);
  const twin = withNetworks();
  const costs = {
    'Repeating the last input': withNetworks([]),
    'Motion twin, trained': costOf(
      createMotionTwin({ tickRate: TICK_RATE, course, weights: motionWeights }),
      states,
      undefined,
    ),
    "The race's twin": twin,
    'The same, with networks for physics and rules': withNetworks(['behaviour', 'physics', 'rules']),
  };
  const percent = (twin.silent * TICK_RATE) / 10;
  return {
    title: `CPU time for ${PLAYERS} players`,
    rows: [
      ['ms a tick', 'All heard', 'All silent'],
      ...Object.entries(costs).map(([name, { heard, silent }]) => [name, heard.toFixed(2), silent.toFixed(2)]),
    ],
    targets: [{ statement: `The race's twin takes under 10% of a tick: ${percent.toFixed(1)}%`, isMet: percent < 10 }],
  };
}
