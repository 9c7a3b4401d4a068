import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { trainRaceTwin } from '@ghostline/race-kit/internal/train';
import { fromCaller, runCommand } from '../page.js';
import { cpuTime } from './cpu-time.js';

const SHIPPED = fileURLToPath(new URL('../../../../packages/race-kit/src/twin/weights.json', import.meta.url));
const USAGE = `Records the demo race's bots, and trains its twin's three networks on them.

Usage: npm run train:twin -- [options]

  --seed N     Default: 1, which gives the shipped weights
  --kind KIND  The behaviour network: windowed (the default) or recurrent
  --out FILE   Default: the shipped weights, packages/race-kit/src/twin/weights.json
  --help

Score the result with: npm run bench:twin -- --weights FILE`;

await runCommand(async () => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { seed: text, kind: text, out: text, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { seed = '1', kind = 'windowed' } = values;
  if (!/^\d{1,6}$/.test(seed)) throw new Error(`--seed must be a whole number below a million, but is "${seed}".`);
  if (kind !== 'windowed' && kind !== 'recurrent')
    throw new Error(`--kind must be windowed or recurrent, but is "${kind}".`);
  const out = values.out === undefined ? SHIPPED : fromCaller(values.out);
  // A folder that cannot be written is refused before the training, not after.
  accessSync(dirname(out), constants.W_OK);

  const weights = await trainRaceTwin({
    seed: Number(seed),
    kind,
    onProgress(engine, { round, loss, error, isBest }): void {
      const figures = `loss ${loss.toFixed(4)}, validation error ${error.toFixed(3)} m`;
      console.log(`${engine}, round ${round}: ${figures}${isBest ? ' (best)' : ''}`);
    },
  });
  writeFileSync(out, `${JSON.stringify(weights, null, 2)}\n`);
  console.log(`Wrote ${out}, after ${Math.round(cpuTime() / 1000)} s of CPU time.`);
  return 0;
});
