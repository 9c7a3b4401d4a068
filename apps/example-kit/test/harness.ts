import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { slowLink } from '../src/index.js';

/** Only a hang reaches this limit, however busy the machine is. */
export const PATIENCE = { timeout: 60_000 };

/** Starts an example's server behind a slow link, for one test. */
export async function serve(startServer, latency) {
  const server = await startServer(0);
  const link = await slowLink(server.port, latency);
  onTestFinished(async () => {
    link.close();
    await server.close();
  });
  return { link, host: `127.0.0.1:${link.port}` };
}

/** Draws `count` frames and gathers what each returns. It counts frames, not time, so a stall costs one frame. */
export async function gather(count, frame) {
  const rows = [];
  for (let i = 0; i < count; i++) {
    await sleep(16);
    rows.push(...frame());
  }
  return rows;
}

/** Plain remotes, moved to the present. */
export function updated(remotes) {
  remotes.update(performance.now());
  return remotes;
}

const gap = (a, b) => Math.hypot(...['x', 'y', 'z'].map((axis) => (a[axis] ?? 0) - (b[axis] ?? 0)));

/** How far what was `drawn` is from the `truth`, as a share of how far the `raw` snapshot is. */
export function errorShare(rows) {
  const total = (key) => rows.reduce((sum, row) => sum + gap(row[key], row.truth), 0);
  return total('drawn') / total('raw');
}
