// The twin's benchmark. `bots.ts` and `laps.ts` supply runs and train on others. `compare.ts` scores the twins on them
// beside the predictors in `rivals.ts`, and `cost.ts` times them. `train.ts` is a command of its own.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { HELD_OUT } from '@ghostline/race-kit/internal/train';
import { createRaceModel } from '@ghostline/race-kit/internal/twin';
import type { Weights } from '@ghostline/twin';
import { findDataFolder, loadRecordings } from '../data-folder.js';
import { chooseFrom, describeMachine, fromCaller, openPage, runCommand } from '../page.js';
import { againstExactCode, botLaps, type RaceWeights, trainOnBots } from './bots.js';
import { cost } from './cost.js';
import { realLaps } from './laps.js';
import { type Section, toMarkdown, toText } from './table.js';

/** Each has its own markers in the page, so that it can be run alone. */
const PARTS = ['laps', 'bots', 'cost'];

const USAGE = `Measures the twins' position error after outages, and their cost.

Usage: npm run bench:twin -- [options]

  --only PARTS     Some of ${PARTS.join(',')}. Only cost needs an idle machine
  --data DIR       The real laps, for the part laps. DIR holds laps/index.json
  --weights FILE   Scores the race's twin with a file from train:twin, not the shipped weights
  --markdown FILE  Writes each part's tables into FILE, between its markers
  --help

Exits with 1 if a target is missed, and with 2 on bad input.`;

function readWeights(path: string): RaceWeights {
  try {
    const weights = JSON.parse(readFileSync(fromCaller(path), 'utf8'));
    createRaceModel(['behaviour', 'physics', 'rules'], weights ?? {});
    return weights;
  } catch (cause) {
    throw new Error(`--weights takes a file from train:twin, and ${path} is not one: ${(cause as Error).message}`);
  }
}

await runCommand(async () => {
  const text = { type: 'string' } as const;
  const options = { only: text, data: text, weights: text, markdown: text, help: { type: 'boolean' } } as const;
  const { values } = parseArgs({ options });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { only, data, markdown } = values;
  const chosen = chooseFrom(PARTS, '--only', only);
  if (only !== undefined && chosen.includes('laps') && data === undefined) throw new Error('--only laps needs --data.');
  const weights = values.weights === undefined ? undefined : readWeights(values.weights);
  const folder = data === undefined ? undefined : findDataFolder(fromCaller(data));
  const parts = chosen.map((name) => ({
    name,
    writePage: markdown === undefined ? undefined : openPage(markdown, `bench:twin ${name}`),
  }));

  let motionWeights: Weights | undefined;
  async function measure(part: string): Promise<Section[]> {
    if (part === 'laps') return folder ? realLaps(loadRecordings(folder), console.error) : [];
    motionWeights ??= await trainOnBots();
    if (part === 'cost') return [cost(weights, motionWeights)];
    return [
      botLaps(HELD_OUT.bot, weights, motionWeights),
      botLaps('rookie', weights, motionWeights),
      againstExactCode(weights),
    ];
  }

  const targets: Section['targets'] = [];
  for (const { name, writePage } of parts) {
    const sections = await measure(name);
    for (const section of sections) console.log(`${toText(section)}\n`);
    if (sections.length > 0) writePage?.(sections.map(toMarkdown));
    targets.push(...sections.flatMap((section) => section.targets));
  }
  const missed = targets.filter(({ isMet }) => !isMet).length;
  console.log(describeMachine());
  const note = chosen.includes('laps') && !folder ? ' Real laps need --data.' : '';
  console.log(`Targets: ${targets.length - missed} met, ${missed} missed.${note}`);
  return missed > 0 ? 1 : 0;
});
