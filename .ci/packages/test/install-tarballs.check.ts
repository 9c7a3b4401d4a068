import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { ENTRY_POINTS, PACKAGES, ROOT, readManifest, writeJson } from '../../../.config/workspace.mjs';
import { ENGINES, expectToLoadInNode, TOOLS_AND_ENGINES, writeGame } from './game.js';
import { describeNoBundler } from './no-bundler.js';
import { describeToolChains } from './tool-chains.js';
import { install, run } from './user.js';

const folder = writeGame('from-tarballs', '@ghostline/', ENTRY_POINTS);
beforeAll(() => install(folder, ...Object.values(inject('tarballs')), ...TOOLS_AND_ENGINES));

test('the entry points load in Node, with only what they declare', () =>
  expectToLoadInNode(folder, '@ghostline/', ENTRY_POINTS));

test("the lab's command runs, and finds the files that it ships", async () => {
  const ghostline = (...args: string[]) => run(folder, join(folder, 'node_modules/.bin/ghostline'), ...args);
  expect(await ghostline('--version')).toContain(readManifest(ROOT).version);
  await ghostline('learn', 'node_modules/@ghostline/lab/data/bot-laps.csv', '-o', 'routes.json');
  expect(JSON.parse(readFileSync(join(folder, 'routes.json'), 'utf8')).format).toBe('ghostline-routes');
});

describeToolChains(folder);

// After those, which install the optional peers.
test("the snippets in each package's README compile", async () => {
  const readmes = join(folder, 'readmes');
  cpSync(join(ROOT, '.ci/packages/consumer/readme-names.d.ts'), join(readmes, 'names.d.ts'));
  const compilerOptions = { target: 'ES2022', module: 'NodeNext', strict: true, skipLibCheck: true, noEmit: true };
  writeJson(join(readmes, 'tsconfig.json'), { compilerOptions });
  for (const name of PACKAGES) {
    const readme = readFileSync(join(folder, 'node_modules/@ghostline', name, 'README.md'), 'utf8');
    const snippets = [...readme.matchAll(/^```ts\n(.*?)^```/gms)];
    expect(snippets.length, name).toBeGreaterThan(0);
    for (const [index, [, code]] of snippets.entries()) writeFileSync(join(readmes, `${name}-${index}.ts`), code);
  }
  expect(await run(readmes, 'npx', '--no', 'tsc')).toBe('');
});

describeNoBundler(folder, ENGINES);
