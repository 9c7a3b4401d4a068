import type { Command } from 'commander';
import { latencyLine } from '../compare/candidates.js';
import { describeRuns, figure } from '../compare/summary.js';
import { InputError } from '../files/source.js';
import { mean } from '../maths.js';
import type { Match } from '../replay/run.js';
import type { Scores } from '../train/own-model.js';
import {
  addReadFlags,
  addUpFlag,
  checkLength,
  chooseUp,
  filesIn,
  loadAllMatches,
  numberBetween,
  type ReadFlags,
} from './flags.js';
import { note, prepareOutput, printJson, showProgress } from './output.js';

interface Flags extends ReadFlags {
  output: string;
  latency: number[];
  interval: number;
  steps: number;
  seed: number;
  up?: string;
  json?: boolean;
}

interface Outcome {
  latency: number;
  before: Scores;
  after: Scores;
}

const HELP = `
It goes on from the shipped model, which knows only simulated motion. A quarter of
the matches are left out, and both models are scored on those. Give it ten minutes
of play or more, from several players, with the fields that your game sends.

Examples:
  ghostline train matches/*.csv -o model.json   # a file for each match
  ghostline train matches/*/ -o model.json      # a folder for each
  ghostline train lap*.csv -o model.json --latency 250,1000 --interval 100`;

const codeFor = (latency: number, up: number[] | undefined): string =>
  [
    "import { createRemotes, routeMemory } from '@ghostline/core';\n",
    "const model = await (await fetch('model.json')).text();",
    'export const remotes = createRemotes({',
    '  predictor: routeMemory({ model }),',
    latencyLine(latency),
    ...(up ? [`  up: [${up.join(', ')}],`] : []),
    '});',
  ].join('\n');

const runsOf = (matches: readonly Match[]): Match['runs'] => matches.flatMap(({ runs }) => runs);

function describe({ latency, before, after }: Outcome): string {
  const both = (name: keyof Scores): string => `${figure(before[name])} to ${figure(after[name])}`;
  const change = Math.round(100 * (after.meanError / before.meanError - 1)) || 0;
  return `  ${latency} ms: error ${both('meanError')} (${change > 0 ? '+' : ''}${change}%), stray ${both('stray')}, roughness ${both('roughness')}`;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const write = prepareOutput(flags.output, filesIn(paths));
  const { latency: latencies, interval, steps, seed } = flags;
  if (!Number.isInteger(seed) || !Number.isInteger(steps))
    throw new InputError('--seed and --steps take whole numbers');
  const matches = loadAllMatches(paths, flags);
  for (const match of matches) checkLength(match);
  const conditions = { latencies, interval, steps, seed, up: chooseUp(runsOf(matches), flags.up) };
  // The training library is slow to load, so only this command pays for it.
  const { holdOut, scorable, scoreModel, trainModel } = await import('../train/own-model.js');
  const parts = holdOut(matches);
  const heldOut = scorable(parts.heldOut, conditions);
  if (heldOut.length === 0) {
    throw new InputError('the runs to be left out are too short to score. Record for longer, or check --time-unit');
  }

  const model = await trainModel(parts.training, conditions, showProgress('Training'));
  write(`${JSON.stringify(model)}\n`);
  const outcomes = latencies.map((latency) => {
    const [before, after] = [undefined, model].map((one) => scoreModel(heldOut, one, latency, conditions));
    return { latency, before, after };
  });
  if (outcomes.some(({ before, after }) => after.meanError > before.meanError)) {
    note('the shipped model had less error on the runs left out. Keep it, or train on more play');
  }
  const names = heldOut.map(({ name }) => name);
  if (flags.json)
    printJson({ runs: runsOf(parts.training).length, heldOut: names, interval, up: conditions.up ?? null, outcomes });
  else {
    console.log(`Trained on ${describeRuns(runsOf(parts.training))}, sent every ${interval} ms.`);
    console.log(`Left out: ${names.join(', ').replace(/\p{Cc}/gu, ' ')} (${describeRuns(runsOf(heldOut))}).`);
    console.log(`\nOn those, from the shipped model to this one:\n${outcomes.map(describe).join('\n')}`);
    console.log(`\nIn the game:\n\n${codeFor(mean(latencies), conditions.up)}`);
  }
}

export function addTrain(program: Command): void {
  const latencyList = (text: string): number[] => text.split(',').map(numberBetween(0, 10_000));
  const command = program
    .command('train')
    .description("Train the default predictor on your game's recorded runs")
    .argument('<runs...>', 'CSV files of times and positions, or folders of them')
    .requiredOption('-o, --output <file>', 'the JSON file to write')
    .option('--latency <ms,ms>', 'the one-way delays that your players have', latencyList, [50, 150])
    .option('--interval <ms>', 'the time between snapshots', numberBetween(1, 2000), 50)
    .option('--steps <count>', 'the most steps of training', numberBetween(1, 1e6), 5000)
    .option('--seed <number>', 'the same seed and runs give the same model', numberBetween(0, 2 ** 31), 1)
    .option('--json', 'print the scores as JSON')
    .addHelpText('after', HELP)
    .action(run);
  addUpFlag(command);
  addReadFlags(command, 'runs');
}
