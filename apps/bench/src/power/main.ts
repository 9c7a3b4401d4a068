// The power benchmark. `scenarios/` scripts three games, and `simulate.ts` plays one over the real gates and manager,
// with a `phone.ts` for each player. `parts.ts` makes the tables, from the statistics in `summary.ts`.
import { parseArgs } from 'node:util';
import { chooseFrom, openPage, runCommand } from '../page.js';
import { PARTS } from './parts.js';
import type { Target } from './summary.js';

/** These seeds have chosen no default. Tune on others, or the published figures stop being a fair test. */
const FIRST_SEED = 1001;
const SEEDS = 20;

const USAGE = `Models the radio energy that quiet windows save, and times their scheduling.

Usage: npm run bench:power -- [options]

  --only PARTS     Some of ${Object.keys(PARTS).join(',')}. Only scaling needs an idle machine
  --seed FIRST     Plays ${SEEDS} seeds from this one. Default: ${FIRST_SEED}
  --markdown FILE  Writes each part's tables into FILE, between its markers
  --help

Exits with 1 if a target is missed, and with 2 on bad input.`;

await runCommand(() => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { only: text, seed: text, markdown: text, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { seed = `${FIRST_SEED}`, markdown } = values;
  if (!/^\d{1,6}$/.test(seed)) throw new Error(`--seed takes a whole number of up to six digits, not "${seed}".`);
  const seeds = Array.from({ length: SEEDS }, (_, i) => Number(seed) + i);
  const parts = chooseFrom(Object.keys(PARTS), '--only', values.only).map((name) => ({
    measure: PARTS[name],
    writePage: markdown === undefined ? undefined : openPage(markdown, `bench:power ${name}`),
  }));

  const targets: Target[] = [];
  for (const { measure, writePage } of parts) {
    const part = measure(seeds);
    console.log(`${part.blocks.join('\n\n')}\n`);
    writePage?.(part.blocks);
    targets.push(...part.targets);
  }
  for (const { statement, isMet } of targets) console.log(`${isMet ? 'Met' : 'MISSED'}. ${statement}`);
  return targets.every(({ isMet }) => isMet) ? 0 : 1;
});
