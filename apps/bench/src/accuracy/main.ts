import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Match } from '@ghostline/lab';
import { findDataFolder, loadRecordings } from '../data-folder.js';
import { type Drive, recordBots } from '../drives.js';
import { listGames, loadGame } from '../match-folder.js';
import { chooseFrom, fromCaller, openPage, runCommand } from '../page.js';
import { compareHeadings, hasRotations } from './heading.js';
import { chooseDrives, compareLaps, scoredSamples } from './laps.js';
import { compareMatches } from './matches.js';
import { LAPS, MATCHES } from './protocol.js';
import { headingTable, summarise, toCsv, toMarkdown } from './report.js';
import { chooseClips } from './streams/clips.js';
import { loadLinks, SIMULATED_LINKS } from './streams/links.js';
import { interpolationTables, untimedTable } from './streams/report.js';
import type { Table } from './table.js';

const PARTS = ['matches', 'laps', 'heading', 'interpolation', 'untimed'];
const BOTS = 'bots';
const USAGE = `Puts Ghostline's default beside other libraries and the published algorithms, on bot laps.

Usage: npm run bench:accuracy -- [options]

  --data DIR        Also on the recordings in DIR, which holds laps/index.json and perhaps matches/ and links/
  --only PARTS      Only these, with commas between: ${PARTS.join(', ')}
  --datasets NAMES  Only these, with commas between: ${BOTS}, a set of laps/index.json, or a folder of matches/
  --markdown FILE   Writes the tables into FILE, between its markers, and those of laps into laps.csv beside it
  --help`;

function asMatch(drive: Drive): Match {
  const samples = scoredSamples(drive).map((sample, i) => ({ ...sample, rotation: drive.rotations?.[i] }));
  return { name: drive.name, runs: [{ name: drive.name, samples }] };
}

function print(table: Table): Table {
  console.log(`${toMarkdown(table)}\n`);
  return table;
}

await runCommand(() => {
  const text = { type: 'string' } as const;
  const options = { data: text, only: text, datasets: text, markdown: text, help: { type: 'boolean' } } as const;
  const { values } = parseArgs({ options });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const parts = chooseFrom(PARTS, '--only', values.only);
  if (values.markdown && (values.only ?? values.datasets) !== undefined) {
    throw new Error('--markdown writes every table, so it cannot go with --only or --datasets.');
  }
  const fill = values.markdown === undefined ? undefined : openPage(values.markdown, 'bench:accuracy');
  const folder = values.data === undefined ? undefined : findDataFolder(fromCaller(values.data));
  const [recorded, games] = folder ? [loadRecordings(folder), listGames(folder)] : [[], []];
  const names = chooseFrom([BOTS, ...recorded.map(({ name }) => name), ...games], '--datasets', values.datasets);
  const lapSets = recorded.filter(({ name }) => names.includes(name));
  if (names.includes(BOTS) && parts.some((part) => !['matches', 'heading'].includes(part))) lapSets.push(recordBots());
  const wantedGames = parts.some((part) => part !== 'laps') ? games.filter((game) => names.includes(game)) : [];
  const matchSets = folder ? wantedGames.flatMap((game) => loadGame(folder, game)) : [];

  if (parts.includes('matches') || parts.includes('laps')) {
    console.log("Mean error / roughness / stray, by one-way latency. A number in ** beats Ghostline's.\n");
  }
  const matches = parts.includes('matches') ? matchSets.map((set) => print(compareMatches(set))) : [];
  const laps = parts.includes('laps') ? lapSets.flatMap((set) => compareLaps(set).map(print)) : [];
  const headings = [
    ...matchSets.filter(({ isBall }) => !isBall).map((set) => ({ ...set, protocol: MATCHES })),
    ...lapSets.map(({ name, drives }) => ({ name, matches: chooseDrives(drives).map(asMatch), protocol: LAPS })),
  ]
    .filter((set) => parts.includes('heading') && set.matches.every(hasRotations))
    .flatMap((set) => compareHeadings(set.name, set.matches, set.protocol));
  const clipSets = chooseClips(lapSets, matchSets);
  const links = [...SIMULATED_LINKS, ...(folder ? loadLinks(folder) : [])];
  const interpolation = parts.includes('interpolation') ? interpolationTables(clipSets, links) : [];
  const untimed = parts.includes('untimed') ? clipSets.map((set) => untimedTable(set, links)) : [];
  if (matches.length + laps.length + headings.length + interpolation.length + untimed.length === 0) {
    throw new Error(
      `No dataset chosen has anything for ${parts.join(' or ')}. Matches and rotations come from --data.`,
    );
  }

  const key = 'Mean error / the fastest turn in one frame, in degrees.';
  const heading = headings.length > 0 ? [key, headingTable(headings)] : [];
  const summary = matches.length + laps.length > 0 ? summarise([...matches, ...laps]) : [];
  console.log([...heading, ...summary, ...interpolation, ...untimed].join('\n\n'));
  const sections = {
    Matches: matches.map(toMarkdown),
    Heading: heading,
    'Where Ghostline loses': summary,
    Interpolation: interpolation,
    'No timestamps': untimed,
  };
  fill?.(Object.entries(sections).flatMap(([title, blocks]) => (blocks.length > 0 ? [`### ${title}`, ...blocks] : [])));
  if (values.markdown) writeFileSync(join(dirname(fromCaller(values.markdown)), 'laps.csv'), toCsv(laps));
  return 0;
});
