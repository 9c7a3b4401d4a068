import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { type ENTRY_POINTS, ROOT, readManifest, writeJson } from '../../../.config/workspace.mjs';
import { run } from './user.js';

type EntryPoints = typeof ENTRY_POINTS;

export const ENGINES = ['three', 'babylon', 'phaser'];

/** The version of a package that the repository itself is tested with. */
export const versionOf = (name: string) => readManifest(join(ROOT, 'node_modules', name)).version;

export const TOOLS_AND_ENGINES = ['typescript', 'vite', 'three', '@types/three', '@babylonjs/core', 'phaser'].map(
  (name) => `${name}@${versionOf(name)}`,
);

export const pageOf = (script: string, head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<body><script type="module" src="./${script}"></script>`;

/** It reads files, so no page can load it. */
const ONLY_FOR_NODE = ['lab'];

/** A module that imports each of these whole, and reports those that turn out empty. */
function importAll(prefix: string, entryPoints: EntryPoints): string {
  const imports = entryPoints.map(({ id }, index) => `import * as entry${index} from '${prefix}${id}';`);
  const pairs = entryPoints.map(({ id }, index) => `['${id}', entry${index}]`);
  return `${imports.join('\n')}
const entries: [string, object][] = [${pairs.join(', ')}];
document.title = \`empty: [\${entries.filter(([, entry]) => Object.keys(entry).length === 0).map(([id]) => id)}]\`;
`;
}

/**
 * Writes a new project, whose imports start with `prefix`. It has a page with a small game for each adapter among the
 * entry points, and the page `entries`, which imports them all.
 */
export function writeGame(name: string, prefix: string, entryPoints: EntryPoints): string {
  const folder = join(inject('scratch'), name);
  const write = (file: string, text: string) => writeFileSync(join(folder, file), text);
  mkdirSync(folder, { recursive: true });
  writeJson(join(folder, 'package.json'), { private: true, type: 'module' });
  const engines = ENGINES.filter((engine) => entryPoints.some(({ id }) => id === engine));
  for (const file of [...engines, 'drive']) {
    const code = readFileSync(join(ROOT, '.ci/packages/consumer', `${file}.ts`), 'utf8');
    write(`${file}.ts`, code.replaceAll('@ghostline/', prefix));
  }
  const forNode = entryPoints.filter(({ id }) => ONLY_FOR_NODE.includes(id));
  const forPages = entryPoints.filter((entry) => !forNode.includes(entry));
  write('entries.ts', importAll(prefix, forPages));
  write('node-entries.ts', importAll(prefix, forNode).concat('export {};\n'));
  for (const page of [...engines, 'entries']) write(`${page}.html`, pageOf(`${page}.ts`));
  return folder;
}

/** Phaser needs a page, and the HUD a bundler for its CSS. */
const NOT_FOR_BARE_NODE = ['phaser', 'race-kit/hud'];

/** For a project that has no optional peers yet. Only a subpath may ask for one, and only for its own package's. */
export async function expectToLoadInNode(folder: string, prefix: string, entryPoints: EntryPoints): Promise<void> {
  for (const { id, name } of entryPoints.filter(({ id }) => !NOT_FOR_BARE_NODE.includes(id))) {
    const script = `import('${prefix}${id}').then((entry) => Object.keys(entry).length > 0, String).then(console.log)`;
    const outcome = await run(folder, 'node', '--input-type=module', '--eval', script);
    const { peerDependenciesMeta: optional = {} } = readManifest(join(ROOT, 'packages', name));
    const missing = outcome.match(/Cannot find package '(.+?)'/)?.[1];
    if (id === name || !optional[missing]) expect(outcome, id).toBe('true\n');
  }
}
