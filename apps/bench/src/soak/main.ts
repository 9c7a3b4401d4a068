import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { seededRandom } from '@ghostline/race-kit';
import { describeMachine, openPage, runCommand } from '../page.js';
import { soakCore } from './core.js';
import type { Outcome } from './outcome.js';
import { soakServer } from './sockets.js';

const USAGE = `Soaks the race server on loopback, and core in simulated time. It stops by itself.

Usage: npm run soak -- [options]

  --seconds N      How long the sockets are held, up to 3600; 0 skips the server. Default: 300
  --rooms N        Rooms of 8 players and 4 bots, up to 100. Default: 25
  --hours N        Core's simulated hours, up to 240; 0 skips core. Default: 24
  --seed N         Default: a random one, which is printed
  --markdown FILE  Writes the tables into FILE, between its markers
  --help

Exits with 1 if a check fails, and with 2 on bad input or if the server ends.`;

function readWhole(flag: string, text: string | undefined, low: number, high: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
  throw new RangeError(`--${flag} must be a whole number from ${low} to ${high}, but is "${text}".`);
}

await runCommand(async () => {
  const text = { type: 'string' } as const;
  const options = { seconds: text, rooms: text, hours: text, seed: text, markdown: text };
  const { values } = parseArgs({ options: { ...options, help: { type: 'boolean' } } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const seconds = readWhole('seconds', values.seconds, 0, 3600) ?? 300;
  const rooms = readWhole('rooms', values.rooms, 1, 100) ?? 25;
  const hours = readWhole('hours', values.hours, 0, 240) ?? 24;
  const seed = readWhole('seed', values.seed, 0, 2 ** 31 - 1) ?? randomInt(2 ** 31);
  if (seconds === 0 && hours === 0)
    throw new RangeError('--seconds and --hours are both 0, so there is nothing to soak.');
  if (values.markdown && seconds * hours === 0) throw new Error('--markdown writes both parts, so neither may be 0.');
  const fill = values.markdown === undefined ? undefined : openPage(values.markdown, 'soak');
  console.log(`Seed ${seed}. ${describeMachine()}\n`);

  const blocks: string[] = [];
  const failures: string[] = [];
  function show(outcome: Outcome): void {
    console.log(`${outcome.blocks.join('\n\n')}\n`);
    blocks.push(...outcome.blocks);
    failures.push(...outcome.failures);
  }
  if (seconds > 0) show(await soakServer(rooms, seconds, seededRandom(seed)));
  if (hours > 0) show(soakCore(hours, seededRandom(seed)));
  const verdicts = failures.length > 0 ? failures.map((failure) => `FAILED: ${failure}`) : ['Every check passed.'];
  console.log(verdicts.join('\n'));
  fill?.([...blocks, ...verdicts, `Seed ${seed}.`]);
  return failures.length > 0 ? 1 : 0;
});
