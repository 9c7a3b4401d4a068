import { parseArgs } from 'node:util';
import { chooseFrom, fromCaller, openPage, runCommand } from '../page.js';
import { loadEarlierBuild } from './earlier-build.js';
import { footprintTable, importsTable, totalsTable } from './published.js';
import {
  garbageTargets,
  hourTarget,
  instancesTable,
  kilobytes,
  sizeTargets,
  speedTargets,
  type Target,
  targetsTable,
  timingTable,
} from './report.js';
import { SCENES, TRACK } from './scenes.js';
import { timeCrowd, timeHour } from './timing.js';

const PARTS = ['10', '1000', '10000', 'hour', 'instances', 'garbage', 'memory', 'size'];
const USAGE = `Times Ghostline beside other libraries, and checks its targets for speed, memory and size.

Usage: npm run bench:speed -- [options]

  --only PARTS     Only these, with commas between: ${PARTS.join(', ')}. A number is a count of entities
  --scenes NAMES   Times the crowds of 10 and 1000 only in these: ${Object.keys(SCENES).join(', ')}
  --against PATH   Also times core from the built checkout at PATH, as an earlier build to beat
  --markdown FILE  Writes the tables into FILE, between its markers
  --help

Exits with 1 if a target is missed, and with 2 on bad input.`;

await runCommand(async () => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: { only: text, scenes: text, against: text, markdown: text, help: { type: 'boolean' } },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const parts = chooseFrom(PARTS, '--only', values.only);
  const scenes = chooseFrom(Object.keys(SCENES), '--scenes', values.scenes).map(
    (name) => SCENES[name as keyof typeof SCENES],
  );
  if (values.markdown && (values.only ?? values.scenes) !== undefined) {
    throw new Error('--markdown writes every table, so it cannot go with --only or --scenes.');
  }
  const fill = values.markdown === undefined ? undefined : openPage(values.markdown, 'bench:speed');
  const earlier = values.against === undefined ? undefined : await loadEarlierBuild(fromCaller(values.against));

  const published: string[] = [];
  const show = (table: string): void => console.log(`${table}\n`);
  function publish(table: string): void {
    show(table);
    published.push(table);
  }

  const counts = ['10', '1000'].filter((part) => parts.includes(part)).map(Number);
  const crowds = scenes.flatMap((scene) => counts.map((count) => ({ scene, count })));
  if (parts.includes('10000')) crowds.push({ scene: TRACK, count: 10_000 });
  const timings = crowds.map(({ scene, count }) => {
    const timing = timeCrowd(scene, count, earlier);
    show(timingTable(timing));
    return timing;
  });
  if (timings.length > 0) publish(totalsTable(timings));
  const targets: Target[] = speedTargets(timings);
  if (parts.includes('hour')) targets.push(hourTarget(timeHour()));
  // Loaded late, so that the engines and the bundler are not in the heap that the timings collect.
  if (parts.includes('instances')) show(instancesTable(await (await import('./instances.js')).timeInstances()));
  if (parts.includes('garbage')) targets.push(...garbageTargets(await (await import('./garbage.js')).measureGarbage()));
  if (parts.includes('memory')) {
    const { measureMemory, measureOurs } = await import('./memory.js');
    publish(footprintTable(await (await import('./sizes.js')).measureDownloads(), await measureMemory(1000)));
    show(`Among 10,000, each of Ghostline's entities holds ${kilobytes(await measureOurs(10_000))}.`);
  }
  if (parts.includes('size')) {
    const sizes = await (await import('./sizes.js')).measureSizes();
    publish(importsTable(sizes));
    targets.push(...sizeTargets(sizes));
  }

  const missed = targets.filter(({ isMet }) => !isMet).length;
  const tally = `Targets: ${targets.length - missed} met, ${missed} missed.`;
  if (targets.length > 0) console.log(`${targetsTable(targets)}\n\n${tally}`);
  fill?.(published);
  return missed > 0 ? 1 : 0;
});
