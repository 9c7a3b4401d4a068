import type { Variant } from '@ghostline/power';
import { toTable } from '../page.js';
import { measureScaling } from './scaling.js';
import type { Scenario } from './scenario.js';
import { arena } from './scenarios/arena.js';
import { openWorld } from './scenarios/open-world.js';
import { race } from './scenarios/race.js';
import { type Outcome, simulate } from './simulate.js';
import { asRange, missed, percent, saved, savingTarget, sum, type Target, withDeviation } from './summary.js';

/** What one part of the benchmark found: Markdown for the page, and targets for the terminal. */
export interface Part {
  blocks: string[];
  targets: Target[];
}

interface Setup {
  label: string;
  variant: Variant;
  gambles?: boolean;
}

const FULL: Setup = { label: 'Full', variant: 'full' };
const SETUPS: Setup[] = [
  FULL,
  { label: 'Full, geometry only', variant: 'full', gambles: false },
  { label: 'Secured', variant: 'secured' },
  { label: 'Black Box', variant: 'black-box' },
];
/** Each column's index in `createRadios`. */
const RADIOS = { 'Forced-sleep card': 0, 'Card, 100 ms switch': 3, 'Wi-Fi': 1, LTE: 2 };
const GAMES: { make(seed: number): Scenario; leastSaved?: number }[] = [
  { make: (seed) => openWorld(seed, 180), leastSaved: 0.35 },
  { make: (seed) => arena(seed, 180), leastSaved: 0.4 },
  { make: race },
];
const MOST_GROWTH = 15;

const describeSeeds = (seeds: number[]): string =>
  `Mean ± standard deviation over seeds ${seeds[0]} to ${seeds.at(-1)}.`;

/** `runs` has a list for each setup, with an outcome for each seed. Only one game is in memory at a time. */
function play(make: (seed: number) => Scenario, seeds: number[], setups: Setup[]): { name: string; runs: Outcome[][] } {
  const runs = setups.map((): Outcome[] => []);
  let name = '';
  for (const seed of seeds) {
    const game = make(seed);
    name = game.name;
    for (const [i, { variant, gambles }] of setups.entries()) runs[i].push(simulate(game, variant, gambles));
  }
  return { name, runs };
}

function variants(seeds: number[]): Part {
  const games = GAMES.map(({ make, leastSaved }) => ({ leastSaved, ...play(make, seeds, SETUPS) }));
  const headline = games.map(({ name, runs: [full, geometry] }) => [
    name,
    ...[full, geometry].flatMap((runs) => [withDeviation(saved(runs)), asRange(saved(runs))]),
  ]);
  const rows = games.flatMap(({ name, runs }) =>
    SETUPS.map(({ label }, i) => [
      name,
      label,
      ...Object.values(RADIOS).map((radio) => withDeviation(saved(runs[i], radio))),
      withDeviation(missed(runs[i]), 2),
    ]),
  );
  return {
    blocks: [
      describeSeeds(seeds),
      toTable([
        ['Saved on a forced-sleep card', 'Defaults', 'Range', "The paper's geometry alone", 'Range'],
        ...headline,
      ]),
      '### By radio and variant',
      toTable([['Scenario', 'Variant', ...Object.keys(RADIOS), 'Important packets missed'], ...rows]),
    ],
    targets: games.flatMap(({ name, runs, leastSaved }) => (leastSaved ? savingTarget(name, runs[0], leastSaved) : [])),
  };
}

function describeRules(runs: Outcome[]): string {
  const timeOf = (rule: string): number => sum(runs.map(({ byRule }) => byRule.get(rule) ?? 0));
  const rules = [...new Set(runs.flatMap(({ byRule }) => [...byRule.keys()]))].sort((a, b) => timeOf(b) - timeOf(a));
  const all = sum(rules.map(timeOf));
  return rules.map((rule) => `${rule} ${percent(timeOf(rule) / all, 0)}`).join(', ');
}

function density(seeds: number[]): Part {
  const games = [
    ...[10, 20, 40, 80, 160].map((count) => (seed: number) => openWorld(seed, 60, count)),
    ...[2, 5, 10, 20].map((count) => (seed: number) => arena(seed, 60, count)),
  ];
  const rows = games.map((make) => {
    const { name, runs: bySetup } = play(make, seeds, [FULL]);
    const [runs] = bySetup;
    const share = sum(runs.map(({ important }) => important)) / sum(runs.map(({ packets }) => packets));
    return [name, percent(share), withDeviation(saved(runs)), withDeviation(missed(runs), 2), describeRules(runs)];
  });
  const heading = ['Scenario', 'Packets that are important', 'Saved', 'Missed', 'Quiet time by rule'];
  return { blocks: [describeSeeds(seeds), toTable([heading, ...rows])], targets: [] };
}

function scaling(): Part {
  const [small, large] = measureScaling();
  const rows = [
    ['Players', 'CPU time to schedule all (ms)'],
    ['1,000', small.toFixed(1)],
    ['10,000', large.toFixed(1)],
  ];
  const statement = `10,000 players cost ${(large / small).toFixed(1)} times what 1,000 do (at most ${MOST_GROWTH})`;
  return { blocks: [toTable(rows)], targets: [{ statement, isMet: large <= MOST_GROWTH * small }] };
}

/** Each has its own markers in the page, so that it can be run alone. */
export const PARTS: Record<string, (seeds: number[]) => Part> = { variants, density, scaling };
