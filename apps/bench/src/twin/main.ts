import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { createRaceModel } from '@ghostline/race-kit/internal/twin';
import { findDataFolder, loadRecordings } from '../data-folder.js';
import { describeMachine, fromCaller, openPage, runCommand } from '../page.js';
import { againstExactCode, cost, heldOutBots, otherBots, type RaceWeights } from './bots.js';
import { realLaps } from './laps.js';
import { type Section, toText } from './table.js';

const USAGE = `Measures the twin's position error after outages, and its cost.

Usage: npm run bench:twin -- [options]

  --data DIR       Also trains and scores on the real laps in DIR, which holds laps/index.json
  --weights FILE   Scores the bots with a file from train:twin, not the shipped weights
  --markdown FILE  Writes the tables into FILE, between its markers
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
  const { values } = parseArgs({ options: { data: text, weights: text, markdown: text, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const weights = values.weights === undefined ? undefined : readWeights(values.weights);
  const sets = values.data === undefined ? undefined : loadRecordings(findDataFolder(fromCaller(values.data)));
  const writePage = values.markdown === undefined ? undefined : openPage(values.markdown, 'bench:twin');
  const sections: Section[] = [];
  function show(section: Section): void {
    console.log(`${toText(section)}\n`);
    sections.push(section);
  }
  for (const measure of [heldOutBots, otherBots, againstExactCode, cost]) show(measure(weights));
  if (sets) for (const section of await realLaps(sets, console.error)) show(section);

  writePage?.(sections.map(toText));
  const targets = sections.flatMap((section) => section.targets);
  const missed = targets.filter(({ isMet }) => !isMet).length;
  console.log(describeMachine());
  console.log(`Targets: ${targets.length - missed} met, ${missed} missed.${sets ? '' : ' Real laps need --data.'}`);
  return missed > 0 ? 1 : 0;
});
