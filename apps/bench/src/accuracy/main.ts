import { parseArgs } from 'node:util';
import { findDataFolder, loadRecordings } from '../data-folder.js';
import { recordBots } from '../drives.js';
import { fromCaller, openPage, runCommand } from '../page.js';
import { compare } from './compare.js';
import { summarise, toMarkdown } from './report.js';

const USAGE = `Puts Ghostline's default beside other libraries and the published algorithms, on bot laps.

Usage: npm run bench:accuracy -- [options]

  --data DIR       Also on the recordings in DIR, which holds laps/index.json
  --markdown FILE  Writes the tables into FILE, between its markers
  --help`;

await runCommand(() => {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { data: text, markdown: text, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const fill = values.markdown === undefined ? undefined : openPage(values.markdown, 'bench:accuracy');
  const recordings = values.data === undefined ? [] : loadRecordings(findDataFolder(fromCaller(values.data)));
  console.log("Mean error in metres (roughness), by one-way latency. A figure in ** beats Ghostline's.\n");
  const tables = [...recordings, recordBots()].flatMap((set) => {
    const made = compare(set);
    for (const table of made) console.log(`${toMarkdown(table)}\n`);
    return made;
  });
  const summary = summarise(tables);
  console.log(summary.join('\n\n'));
  fill?.([...tables.map(toMarkdown), '### Where Ghostline loses', ...summary]);
  return 0;
});
