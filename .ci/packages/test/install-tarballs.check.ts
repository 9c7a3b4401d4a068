import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { ENTRY_POINTS, PACKAGES, ROOT, readManifest } from '../../../.config/workspace.mjs';
import { expectGamesToPredict, expectToLoadInNode, TOOLS_AND_ENGINES, writeGame } from './game.js';
import { install, run } from './user.js';

const folder = writeGame('from-tarballs', '@ghostline/');
beforeAll(() => install(folder, ...Object.values(inject('tarballs')), ...TOOLS_AND_ENGINES));

test("the games, and the snippets in each package's README, compile", async () => {
  cpSync(join(ROOT, '.ci/packages/consumer/readme-names.d.ts'), join(folder, 'readme-names.d.ts'));
  for (const name of PACKAGES) {
    const readme = readFileSync(join(folder, 'node_modules/@ghostline', name, 'README.md'), 'utf8');
    const snippets = [...readme.matchAll(/^```ts\n(.*?)^```/gms)];
    expect(snippets.length, name).toBeGreaterThan(0);
    for (const [index, [, code]] of snippets.entries()) writeFileSync(join(folder, `readme-${name}-${index}.ts`), code);
  }
  expect(await run(folder, 'npx', '--no', 'tsc')).toBe('');
});

test('each game draws its rival where it is now', () => expectGamesToPredict(folder));

test('the entry points load in Node, with only what they declare', async () => {
  const ids = ENTRY_POINTS.map(({ id }) => id);
  await expectToLoadInNode(folder, '@ghostline/', ids);
});

test("the lab's command runs, and finds the files that it ships", async () => {
  const ghostline = (...args: string[]) => run(folder, join(folder, 'node_modules/.bin/ghostline'), ...args);
  expect(await ghostline('--version')).toContain(readManifest(ROOT).version);
  await ghostline('learn', 'node_modules/@ghostline/lab/data/bot-laps.csv', '-o', 'routes.json');
  expect(JSON.parse(readFileSync(join(folder, 'routes.json'), 'utf8')).format).toBe('ghostline-routes');
});
