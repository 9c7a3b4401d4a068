import { parseArgs } from 'node:util';
import type { Variant } from '@ghostline/power';
import { measureScaling } from './scaling.js';
import type { Scenario } from './scenario.js';
import { arena } from './scenarios/arena.js';
import { openWorld } from './scenarios/open-world.js';
import { race } from './scenarios/race.js';
import { type Outcome, simulate } from './simulate.js';

const USAGE = 'Usage: npm run bench:power -- [--only variants|density|scaling] [--seed FIRST]';
const PARTS = ['variants', 'density', 'scaling'];
const VARIANTS: [label: string, variant: Variant, gambles?: boolean][] = [
  ['Full', 'full'],
  ['Full, geometry only', 'full', false],
  ['Secured', 'secured'],
  ['Black Box', 'black-box'],
];
const MOST_MISSED = 0.01;
const MOST_GROWTH = 15;

function readArguments(): { parts: string[]; seeds: number[] } {
  try {
    const { only, seed = '1' } = parseArgs({ options: { only: { type: 'string' }, seed: { type: 'string' } } }).values;
    if (only !== undefined && !PARTS.includes(only)) throw new Error(`There is no part "${only}".`);
    if (!/^\d{1,6}$/.test(seed)) throw new Error(`--seed takes a whole number of up to six digits, not "${seed}".`);
    return { parts: only ? [only] : PARTS, seeds: [0, 1, 2, 3].map((i) => Number(seed) + i) };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const percent = (share: number, digits = 1): string => `${(100 * share).toFixed(digits)}%`;
const total = (runs: Outcome[], of: (run: Outcome) => number): number => runs.reduce((sum, run) => sum + of(run), 0);
const saved = (runs: Outcome[], radio = 0): number =>
  1 - total(runs, ({ energy }) => energy[radio]) / total(runs, ({ baseline }) => baseline[radio]);
const missed = (runs: Outcome[]): number => total(runs, (run) => run.missed) / total(runs, (run) => run.important);
const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

function heading(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

function describeRules(runs: Outcome[]): string {
  const timeOf = (rule: string): number => total(runs, ({ byRule }) => byRule.get(rule) ?? 0);
  const rules = [...new Set(runs.flatMap(({ byRule }) => [...byRule.keys()]))].sort((a, b) => timeOf(b) - timeOf(a));
  const all = rules.reduce((sum, rule) => sum + timeOf(rule), 0);
  return rules.map((rule) => `${rule} ${percent(timeOf(rule) / all, 0)}`).join(', ');
}

const { parts, seeds } = readArguments();
const verdicts: { holds: boolean; text: string }[] = [];

function compareVariants(games: Scenario[], target?: number): void {
  for (const [label, variant, gambles] of VARIANTS) {
    const runs = games.map((game) => simulate(game, variant, gambles));
    row(games[0].name, label, ...[0, 3, 1, 2].map((radio) => percent(saved(runs, radio))), percent(missed(runs), 2));
    if (label !== 'Full' || target === undefined) continue;
    const each = runs.map((run) => percent(saved([run]))).join(', ');
    verdicts.push({
      holds: saved(runs) >= target && missed(runs) <= MOST_MISSED,
      text:
        `${games[0].name}: ${percent(saved(runs))} modelled saving (at least ${percent(target, 0)}; by seed ${each}), ` +
        `${percent(missed(runs), 2)} missed (at most ${percent(MOST_MISSED, 0)})`,
    });
  }
}

function showDensity(games: Scenario[]): void {
  const runs = games.map((game) => simulate(game, 'full'));
  const share = total(runs, ({ important }) => important) / total(runs, ({ packets }) => packets);
  row(games[0].name, percent(share), percent(saved(runs)), percent(missed(runs), 2), describeRules(runs));
}

if (parts.includes('variants')) {
  const radios = ['Forced-sleep card', 'Card, 100 ms switch', 'Wi-Fi', 'LTE'];
  heading('Modelled radio energy saved', 'Scenario', 'Variant', ...radios, 'Important packets missed');
  const play = (make: (seed: number, seconds: number) => Scenario): Scenario[] => seeds.map((seed) => make(seed, 180));
  compareVariants(play(openWorld), 0.35);
  compareVariants(play(arena), 0.4);
  compareVariants(play(race));
}
if (parts.includes('density')) {
  const columns = ['Packets that are important', 'Modelled saving', 'Missed', 'Quiet time by rule'];
  heading('Full on the forced-sleep card, by density', 'Scenario', ...columns);
  for (const count of [10, 20, 40, 80, 160]) showDensity(seeds.map((seed) => openWorld(seed, 60, count)));
  for (const count of [2, 5, 10, 20]) showDensity(seeds.map((seed) => arena(seed, 60, count)));
}
if (parts.includes('scaling')) {
  const [small, large] = measureScaling();
  verdicts.push({
    holds: large <= MOST_GROWTH * small,
    text:
      `Scheduling: ${small.toFixed(1)} ms of CPU for 1,000 players and ${large.toFixed(1)} ms for 10,000, ` +
      `${(large / small).toFixed(1)} times as much (at most ${MOST_GROWTH})`,
  });
}
console.log();
for (const { holds, text } of verdicts) console.log(`${holds ? 'holds' : 'FAILS'}  ${text}`);
if (verdicts.some(({ holds }) => !holds)) process.exitCode = 1;
