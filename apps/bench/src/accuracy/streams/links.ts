import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type LinkOptions, loadTrace } from '@ghostline/lab';

export interface NamedLink {
  name: string;
  options: LinkOptions;
}

export const SIMULATED_LINKS: readonly NamedLink[] = [
  { name: 'clean', options: { latency: 50 } },
  { name: 'jittery, lossy', options: { latency: 80, jitter: 30, loss: 0.03 } },
];

/** A list of chances to deliver holds only the wait at the radio, so this many ms stand for the rest of the way. */
const WIRED_MS = 20;

/** The traces anywhere in a data folder's `links`. */
export function loadLinks(dataFolder: string): NamedLink[] {
  const folder = join(dataFolder, 'links');
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((file) => /\.(csv|up|down)$/.test(file))
    .sort()
    .map((file) => {
      const trace = loadTrace(join(folder, file));
      return { name: basename(file, '.csv'), options: { trace, latency: trace.kind === 'deliveries' ? WIRED_MS : 0 } };
    });
}
