import { buildStrategies, createRoutes } from '@ghostline/core';
import type { Command } from 'commander';
import { counted, describeSeconds } from '../compare/summary.js';
import type { PackedRun } from '../files/packed-run.js';
import { InputError } from '../files/source.js';
import { learnTrails, samplesForStrategies } from '../learn.js';
import { upAmong } from '../replay/run.js';
import { addReadFlags, filesIn, type ReadFlags, readAllMatches } from './flags.js';
import { note, prepareOutput, printJson, showProgress } from './output.js';

interface Flags extends ReadFlags {
  output: string;
  strategies?: boolean;
  json?: boolean;
}

interface Learned {
  /** The file's contents. */
  saved: string | Buffer;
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
/** `routes.load` takes no longer text. */
const MOST_BYTES = 2 ** 28;
const MOST_STRATEGY_SAMPLES = 100_000;
const nothingLearned = (): InputError =>
  new InputError('the runs are too short or too sparse to learn from. Record for longer, or check --time-unit');

function learnRoutes(runs: readonly PackedRun[]): Learned {
  const [opening, closing] = JSON.stringify(createRoutes().save()).split('[]');
  // Each trail becomes bytes at once, as its numbers take several times the memory.
  const pieces = [Buffer.from(`${opening}[`)];
  let [trails, samples] = [0, 0];
  for (const trail of learnTrails(runs, showProgress('Learning'))) {
    pieces.push(Buffer.from((trails++ > 0 ? ',' : '') + JSON.stringify(trail)));
    samples += trail.length;
  }
  if (samples === 0) throw nothingLearned();
  const saved = Buffer.concat([...pieces, Buffer.from(`]${closing}\n`)]);
  if (saved.length > MOST_BYTES) throw new InputError('the routes are over the limit of 256 MB. Give fewer runs');
  const up = upAmong(runs.flatMap((run) => run.bounds()));
  // Half is left for what the game learns as it runs, which would otherwise push these out at once.
  const options = [
    2 * samples > DEFAULT_CAPACITY && `routes: createRoutes({ capacity: ${2 * samples} })`,
    up && `up: [${up.join(', ')}]`,
  ].filter(Boolean);
  return {
    saved,
    counts: { trails, samples },
    summary: `${counted(trails, 'trail')} of ${samples} samples`,
    code: `// With no shared clock, also give your \`latency\`.\nconst remotes = createRemotes(${options.length > 0 ? `{ ${options.join(', ')} }` : ''});\nremotes.routes.load(text);`,
  };
}

function learnStrategies(runs: readonly PackedRun[]): Learned {
  const progress = showProgress('Learning');
  progress(0, 1);
  const strategies = buildStrategies(samplesForStrategies(runs, MOST_STRATEGY_SAMPLES, note));
  progress(1, 1);
  const { list, hash } = strategies;
  if (list.length === 0) throw nothingLearned();
  const closed = list.filter((strategy) => strategy.closed).length;
  return {
    saved: `${JSON.stringify(strategies.save())}\n`,
    counts: { strategies: list.length, closed, hash },
    summary: `${list.length} ${list.length === 1 ? 'strategy' : 'strategies'} (${closed} closed)`,
    code: 'const predictor = hybridStrategy({ strategies: loadStrategies(text) }); // for both sender and receiver',
  };
}

function run(paths: string[], flags: Flags): void {
  const write = prepareOutput(flags.output, filesIn(paths));
  const runs = readAllMatches(paths, flags).flatMap((match) => match.runs);
  const { saved, counts, summary, code } = flags.strategies ? learnStrategies(runs) : learnRoutes(runs);
  write(saved);
  const source = describeSeconds(runs.map(({ duration }) => duration / 1000));
  if (flags.json) printJson({ runs: runs.length, ...counts });
  else console.log(`Learned ${summary} from ${source}. In the game, with the file's text:\n\n${code}`);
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
