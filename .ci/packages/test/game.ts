import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, inject } from 'vitest';
import { ROOT, readManifest, writeJson } from '../../../.config/workspace.mjs';
import { launchChromium } from '../../../apps/browser-tests/test/chromium.js';
import { visit } from '../../../apps/browser-tests/test/players.js';
import { run } from './user.js';

export const ENGINES = ['three', 'babylon', 'phaser'];

/** The versions that the repository itself is tested with. */
export const TOOLS_AND_ENGINES = ['typescript', 'vite', 'three', '@types/three', '@babylonjs/core', 'phaser'].map(
  (name) => `${name}@${readManifest(join(ROOT, 'node_modules', name)).version}`,
);

/** Writes a small game for each engine into a new project. Its imports start with `prefix`. */
export function writeGame(name: string, prefix: string): string {
  const folder = join(inject('scratch'), name);
  mkdirSync(folder);
  writeJson(join(folder, 'package.json'), { private: true, type: 'module' });
  const compilerOptions = { target: 'ES2022', module: 'NodeNext', strict: true, skipLibCheck: true, noEmit: true };
  writeJson(join(folder, 'tsconfig.json'), { compilerOptions, include: ['*.ts'] });
  for (const file of [...ENGINES, 'drive']) {
    const code = readFileSync(join(ROOT, '.ci/packages/consumer', `${file}.ts`), 'utf8');
    writeFileSync(join(folder, `${file}.ts`), code.replaceAll('@ghostline/', prefix));
  }
  for (const engine of ENGINES) {
    const page = `<link rel="icon" href="data:,"><body><script type="module" src="./${engine}.ts"></script>`;
    writeFileSync(join(folder, `${engine}.html`), page);
  }
  return folder;
}

/** Bundles the games as for release, which drops whatever `sideEffects` allows, and plays each in Chromium. */
export async function expectGamesToPredict(folder: string): Promise<void> {
  const input = ENGINES.map((engine) => `${engine}.html`);
  writeFileSync(
    join(folder, 'vite.config.js'),
    `export default ${JSON.stringify({ build: { rolldownOptions: { input } } })}`,
  );
  await run(folder, 'npx', '--no', 'vite', 'build');
  const server = createServer(sirv(join(folder, 'dist')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchChromium();
  try {
    for (const engine of ENGINES) {
      const { page, faults } = await visit(browser, `http://127.0.0.1:${server.address().port}/${engine}.html`);
      await expect.poll(async () => faults.length > 0 || (await page.title()) !== '').toBe(true);
      expect(faults, engine).toEqual([]);
      expect(Number((await page.title()).replace('drawn at ', '')), engine).toBeCloseTo(20, 0);
      await page.close();
    }
  } finally {
    await browser.close();
    server.close();
  }
}

/** Phaser needs a page, and the HUD a bundler for its CSS. Training needs an optional peer, which nothing else may load. */
const NOT_FOR_BARE_NODE = ['phaser', 'race-kit/hud', 'twin/train'];

export async function expectToLoadInNode(folder: string, prefix: string, ids: string[]): Promise<void> {
  const names = ids.filter((id) => !NOT_FOR_BARE_NODE.includes(id)).map((id) => prefix + id);
  const script = `for (const name of ${JSON.stringify(names)}) if (Object.keys(await import(name)).length) console.log(name)`;
  expect(await run(folder, 'node', '--input-type=module', '--eval', script)).toBe(`${names.join('\n')}\n`);
}
