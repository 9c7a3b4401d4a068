// Car football on real Rapier, beside Colyseus. `recording.ts` plays a seeded match over a simulated link, and keeps
// what the client met. `ghostline.ts` and `colyseus.ts` each draw it, at the settings that `sweep.ts` runs, and
// `measure.ts` scores them. `crowd.ts` times 50 bodies. `report.ts` makes the tables, and `targets.ts` the verdicts.
import { parseArgs } from 'node:util';
import { chooseFrom, openPage, runCommand } from '../page.js';
import { compareLibraries, compareRadii } from './report.js';

const USAGE = 'Usage: npm run bench:contact -- [--only accuracy,cost] [--seed FIRST] [--markdown PAGE]';
const PARTS = { accuracy: compareLibraries, cost: compareRadii };
const ROUND_TRIPS = [100, 300];

await runCommand(() => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { only: text, seed: text, markdown: text, help: { type: 'boolean' } } });
  const { only, seed = '1', markdown, help } = values;
  if (help) {
    console.log(USAGE);
    return 0;
  }
  if (!/^\d{1,6}$/.test(seed)) throw new Error(`--seed takes a whole number of up to six digits, not "${seed}".`);
  const parts = chooseFrom(Object.keys(PARTS), '--only', only) as (keyof typeof PARTS)[];
  const fillPage = markdown === undefined ? undefined : openPage(markdown, 'bench:contact');
  const seeds = [0, 1, 2, 3].map((i) => Number(seed) + i);

  const blocks: string[] = [];
  let allHold = true;
  for (const roundTrip of ROUND_TRIPS) {
    const sections = parts.map((part) => PARTS[part](roundTrip, seeds));
    const verdicts = sections.flatMap((section) => section.verdicts);
    allHold &&= verdicts.every(({ holds }) => holds);
    const own = [`### A round trip of ${roundTrip} ms`, ...sections.flatMap((section) => section.blocks)];
    const targets = verdicts.map(({ holds, text }) => `- ${holds ? 'Met' : '**Missed**'}: ${text}.`).join('\n');
    console.log(`${[...own, targets].join('\n\n')}\n`);
    blocks.push(...own);
  }
  fillPage?.(blocks);
  return allHold ? 0 : 1;
});
