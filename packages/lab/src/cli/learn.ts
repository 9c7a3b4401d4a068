import { buildStrategies, createRemotes, createRoutes, type SavedRoutes } from '@ghostline/core';
import type { Command } from 'commander';
import { counted, describeRuns } from '../compare/summary.js';
import { InputError } from '../files/source.js';
import { sum } from '../maths.js';
import { type Run, upOf } from '../replay/run.js';
import { addReadFlags, filesIn, loadAllRuns, type ReadFlags } from './flags.js';
import { prepareOutput, printJson, showProgress } from './output.js';

interface Flags extends ReadFlags {
  output: string;
  strategies?: boolean;
  json?: boolean;
}

interface Learned {
  saved: object;
  counts: Record<string, number>;
  summary: string;
  /** How a game loads it. */
  code: string;
}

const HELP = `
Routes make route memory accurate from the first corner. Strategies are for a
sender and a receiver that both run hybridStrategy(). Give runs of one track.

Examples:
  ghostline learn lap*.csv -o routes.json
  ghostline learn lap*.csv --strategies -o strategies.json`;

const DEFAULT_CAPACITY = createRoutes().capacity;
const MOST_CAPACITY = 2 ** 24;
const nothingLearned = (): InputError =>
  new InputError('the runs are too short or too sparse to learn from. Record for longer, or check --time-unit');

/** Each run teaches a memory of its own, large enough to forget nothing. */
function trailsOf({ samples }: Run): SavedRoutes['trails'] {
  const routes = createRoutes({ capacity: Math.min(samples.length + DEFAULT_CAPACITY, MOST_CAPACITY) });
  const remotes = createRemotes({ routes });
  for (const sample of samples) {
    remotes.receive('run', sample, sample.time);
    remotes.update(sample.time);
  }
  const round = ([time, ...rest]: number[]): number[] => [
    Number(time.toFixed(1)),
    ...rest.map((value) => Number(value.toPrecision(7))),
  ];
  return routes.save().trails.map((trail) => trail.map(round));
}

function learnRoutes(runs: readonly Run[]): Learned {
  const progress = showProgress('Learning');
  const trails = runs.flatMap((run, i) => {
    progress(i, runs.length);
    return trailsOf(run);
  });
  progress(runs.length, runs.length);
  const samples = sum(trails.map((trail) => trail.length));
  if (samples === 0) throw nothingLearned();
  // Half is left for what the game learns as it runs, which would otherwise push these out at once.
  const up = upOf(runs);
  const options = [
    2 * samples > DEFAULT_CAPACITY && `routes: createRoutes({ capacity: ${2 * samples} })`,
    up && `up: [${up.join(', ')}]`,
  ].filter(Boolean);
  return {
    saved: { ...createRoutes().save(), trails },
    counts: { trails: trails.length, samples },
    summary: `${counted(trails.length, 'trail')} of ${samples} samples`,
    code: `const remotes = createRemotes(${options.length > 0 ? `{ ${options.join(', ')} }` : ''});\nremotes.routes.load(text);`,
  };
}

function learnStrategies(runs: readonly Run[]): Learned {
  const progress = showProgress('Learning');
  progress(0, 1);
  const strategies = buildStrategies(runs.map(({ samples }) => samples));
  progress(1, 1);
  const { list, hash } = strategies;
  if (list.length === 0) throw nothingLearned();
  const closed = list.filter((strategy) => strategy.closed).length;
  return {
    saved: strategies.save(),
    counts: { strategies: list.length, closed, hash },
    summary: `${list.length} ${list.length === 1 ? 'strategy' : 'strategies'} (${closed} closed)`,
    code: 'const predictor = hybridStrategy({ strategies: loadStrategies(text) }); // for both sender and receiver',
  };
}

function run(paths: string[], flags: Flags): void {
  const write = prepareOutput(flags.output, filesIn(paths));
  const runs = loadAllRuns(paths, flags);
  const { saved, counts, summary, code } = flags.strategies ? learnStrategies(runs) : learnRoutes(runs);
  write(`${JSON.stringify(saved)}\n`);
  if (flags.json) printJson({ runs: runs.length, ...counts });
  else console.log(`Learned ${summary} from ${describeRuns(runs)}. In the game, with the file's text:\n\n${code}`);
}

export function addLearn(program: Command): void {
  const command = program
    .command('learn')
    .description('Make routes or strategies from recorded runs, to ship with a game')
    .argument('<runs...>', 'CSV files of times and positions, or folders of them')
    .requiredOption('-o, --output <file>', 'the JSON file to write')
    .option('--strategies', 'make strategies, in place of routes')
    .option('--json', 'print the counts as JSON')
    .addHelpText('after', HELP)
    .action(run);
  addReadFlags(command, 'runs');
}
