import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { encodeWeights, writeModel } from '@ghostline/core/internal/predictor-training';
import { Examples, fit, gather } from '@ghostline/lab/internal/train';
import { fromCaller, runCommand } from '../page.js';
import { Random } from './motion/random.js';
import { randomScenario } from './scenarios.js';

const USAGE = `Trains the default predictor on simulated motion, and writes its weights into core's source.

Usage: npm run train:predictor -- [options]

  --seed N       The same seed gives the same weights (default: 1)
  --scenes N     How many games to simulate (default: 4000)
  --steps N      Steps of training (default: 40000)
  --output FILE  Writes a model file for routeMemory({ model }), and leaves the source alone
  --help`;

const SOURCE = new URL(
  '../../../../packages/core/src/predictors/route-memory/network/shipped-weights.ts',
  import.meta.url,
);
const RATE = 0.006;

function countOf(flag: string, text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new Error(`--${flag} must be a whole number above 0, but is "${text}"`);
  return Number(text);
}

/** In single quotes, as the formatter wants, unless one would need escaping. No weight is a double quote. */
const quoted = (weights: string): string => JSON.stringify(weights).replaceAll('"', weights.includes("'") ? '"' : "'");

await runCommand(async () => {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      scenes: { type: 'string', default: '4000' },
      steps: { type: 'string', default: '40000' },
      output: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const [seed, scenes, steps] = (['seed', 'scenes', 'steps'] as const).map((flag) => countOf(flag, values[flag]));
  const tell = (text: string): void => console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${text}`);
  const random = new Random(seed);
  const examples = new Examples();
  for (let scene = 1; scene <= scenes; scene++) {
    gather(examples, randomScenario(random), random.next);
    if (scene % Math.ceil(scenes / 10) === 0) tell(`${scene} of ${scenes} games simulated: ${examples.count} examples`);
  }
  const onProgress = (step: number, miss: number): void => tell(`step ${step} of ${steps}: miss ${miss.toFixed(4)}`);
  const weights = encodeWeights(await fit(examples, { steps, rate: RATE, random: random.next, onProgress }));

  if (values.output) writeFileSync(fromCaller(values.output), JSON.stringify(writeModel(weights)));
  else {
    writeFileSync(
      SOURCE,
      `// Made by \`npm run train:predictor\`.\nexport const SHIPPED_WEIGHTS: string =\n  ${quoted(weights)};\n`,
    );
  }
  tell(values.output ? `Wrote ${values.output}` : 'Wrote the weights. Run "npm run build" to use them.');
  return 0;
});
