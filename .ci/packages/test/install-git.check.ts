import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, inject, test } from 'vitest';
import { BUNDLES, ROOT, readManifest, UMBRELLA_ENTRY_POINTS } from '../../../.config/workspace.mjs';
import { expectToLoadInNode, TOOLS_AND_ENGINES, writeGame } from './game.js';
import { describeToolChains } from './tool-chains.js';
import { expectSourceMaps, install, run, tool } from './user.js';

const folder = writeGame('from-git', 'ghostline/', UMBRELLA_ENTRY_POINTS);
const installed = join(folder, 'node_modules/ghostline');

/** A repository of the working tree as it stands, so that the check sees changes that are not committed yet. */
async function snapshotRepository(): Promise<string> {
  const repository = join(inject('scratch'), 'repository');
  const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listed.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  const settings = ['user.name=Check', 'user.email=check@example.invalid', 'commit.gpgsign=false'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '--all');
  await run(repository, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--message=Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => {
  await install(folder, await snapshotRepository(), ...TOOLS_AND_ENGINES);
});

test('it brings no other package with it', () => {
  expect(readManifest(installed).dependencies).toBeUndefined();
  expect(['@ghostline', '@jax-js'].filter((scope) => existsSync(join(folder, 'node_modules', scope)))).toEqual([]);
});

test('its entry points load in Node', () => expectToLoadInNode(folder, 'ghostline/', UMBRELLA_ENTRY_POINTS));

test('it holds every single-file build', () => {
  const files = BUNDLES.flatMap(({ script, module }) => [script, module]);
  expect(readdirSync(join(installed, 'bundles')).sort()).toEqual(files.sort());
});

test('it passes publint, and its source maps lead to its own sources', async () => {
  await run(folder, tool('publint'), installed, '--pack=false', '--strict');
  expectSourceMaps(installed);
});

describeToolChains(folder);

test('an install in a clone builds no umbrella', async () => {
  const clone = join(inject('scratch'), 'repository');
  await run(clone, 'npm', 'run', 'prepare');
  expect(existsSync(join(clone, 'dist'))).toBe(false);
});
