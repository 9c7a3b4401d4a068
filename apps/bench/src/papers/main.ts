import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { findDataFolder, loadRecordings } from '../data-folder.js';
import { recordBots } from '../drives.js';
import { describeMachine, fromCaller, runCommand } from '../page.js';
import { CLAIMS } from './claims/index.js';
import { fillPage, missesTarget, type Result, toText } from './report.js';

const USAGE = `Measures the papers' claims, and Ghostline's own targets, on bot laps.

Usage: npm run bench:papers -- [options]

  --data DIR       Also on the recordings in DIR, which holds laps/index.json and links/
  --only TEXT      Only the claims whose source or statement contains TEXT
  --markdown FILE  Writes the tables into FILE, between its markers
  --help

Exits with 1 if one of Ghostline's own targets is missed, and with 2 on bad input.`;

function main(): number {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { data: text, only: text, markdown: text, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const only = values.only?.toLowerCase() ?? '';
  const claims = CLAIMS.filter(({ source, statement }) => `${source} ${statement}`.toLowerCase().includes(only));
  if (claims.length === 0) throw new Error(`No claim contains "${only}".`);
  if (values.markdown && only) throw new Error('--markdown writes every table, so it cannot go with --only.');
  const page = values.markdown && fromCaller(values.markdown);
  // A page that cannot be filled is refused before minutes are spent.
  if (page) fillPage(readFileSync(page, 'utf8'), [], '');
  const dataFolder = values.data === undefined ? undefined : findDataFolder(fromCaller(values.data));
  const recordings = dataFolder ? loadRecordings(dataFolder) : [];
  const evidence = { sets: [recordBots(), ...recordings], dataFolder };

  const results = claims.map((claim): Result => {
    const result = { claim, findings: claim.measure(evidence) };
    console.log(toText(result));
    return result;
  });
  if (page) writeFileSync(page, fillPage(readFileSync(page, 'utf8'), results, describeMachine()));
  const targets = results.filter(({ claim }) => claim.isTarget);
  const missed = targets.filter(missesTarget).length;
  const unmeasured = targets.filter(({ findings }) => findings.length === 0).length;
  console.log(
    `Our targets: ${targets.length - missed - unmeasured} met, ${missed} missed, ${unmeasured} not measured.`,
  );
  return missed > 0 ? 1 : 0;
}

await runCommand(main);
