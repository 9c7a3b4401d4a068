import { parseArgs } from 'node:util';
import { openPage, runCommand } from '../page.js';
import {
  garbageTargets,
  hourTarget,
  instancesTable,
  memoryTarget,
  sizeTargets,
  speedTargets,
  type Target,
  targetsTable,
  timingTable,
} from './report.js';
import { timeCrowd, timeHour } from './timing.js';

const PARTS = ['10', '1000', '10000', 'hour', 'instances', 'garbage', 'memory', 'size'];
const USAGE = `Times Ghostline beside other libraries, and checks its targets for speed, memory and size.

Usage: npm run bench:speed -- [options]

  --only PARTS     Only these, with commas between: ${PARTS.join(', ')}. A number is a count of entities
  --markdown FILE  Writes the tables into FILE, between its markers
  --help

Exits with 1 if a target is missed, and with 2 on bad input.`;

await runCommand(async () => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { only: text, markdown: text, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const parts = values.only?.split(',') ?? PARTS;
  const unknown = parts.find((part) => !PARTS.includes(part));
  if (unknown !== undefined) throw new Error(`--only takes ${PARTS.join(', ')}, but not "${unknown}".`);
  if (values.markdown && values.only) throw new Error('--markdown writes every table, so it cannot go with --only.');
  const fill = values.markdown === undefined ? undefined : openPage(values.markdown, 'bench:speed');

  const timings = parts
    .filter((part) => /^\d/.test(part))
    .map((part) => {
      const timing = timeCrowd(Number(part));
      console.log(`${timingTable(timing)}\n`);
      return timing;
    });
  const targets: Target[] = speedTargets(timings);
  if (parts.includes('hour')) targets.push(hourTarget(timeHour()));
  // Loaded late, so that the engines and the bundler are not in the heap that the timings collect.
  const tables = timings.map(timingTable);
  if (parts.includes('instances')) {
    const table = instancesTable(await (await import('./instances.js')).timeInstances());
    console.log(`${table}\n`);
    tables.push(table);
  }
  if (parts.includes('garbage')) targets.push(...garbageTargets(await (await import('./garbage.js')).measureGarbage()));
  if (parts.includes('memory')) {
    const { MEMORY_CROWDS, measureEntity } = await import('./memory.js');
    targets.push(...MEMORY_CROWDS.map((count) => memoryTarget(count, measureEntity(count))));
  }
  if (parts.includes('size')) targets.push(...sizeTargets(await (await import('./sizes.js')).measureSizes()));

  const missed = targets.filter(({ isMet }) => !isMet).length;
  const tally = `Targets: ${targets.length - missed} met, ${missed} missed.`;
  console.log(`${targetsTable(targets)}\n\n${tally}`);
  fill?.([targetsTable(targets), tally, ...tables]);
  return missed > 0 ? 1 : 0;
});
