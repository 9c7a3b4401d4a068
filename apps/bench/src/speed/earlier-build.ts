import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createRemotes } from '@ghostline/core';
import type { Core } from './ours.js';

export interface EarlierBuild {
  name: string;
  core: Core;
}

/** Loads core from another checkout, which has been built. */
export async function loadEarlierBuild(checkout: string): Promise<EarlierBuild> {
  const folder = join(checkout, 'packages', 'core');
  const entry = join(folder, 'dist', 'index.js');
  if (!existsSync(entry)) {
    throw new Error(`--against takes a checkout in which "npm run build" has been run, but there is no ${entry}.`);
  }
  const core: Core = await import(pathToFileURL(entry).href);
  if (typeof core.createRemotes !== 'function') throw new Error(`${entry} does not export createRemotes.`);
  if (core.createRemotes === createRemotes) throw new Error('--against takes another checkout than this one.');
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { name: `Earlier build (${version})`, core };
}
