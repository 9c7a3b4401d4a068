// Copies one demo, the server and the race kit out of the repository, as a project that stands alone.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve, sep } from 'node:path';
import { PACKAGES, pack, ROOT, readManifest, writeJson } from './workspace.mjs';

/** @type {Record<string, string>} */
const ENGINES = { three: 'Three.js', babylon: 'Babylon.js', phaser: 'Phaser' };
const USAGE = `Usage: npm run copy-demo -- ${Object.keys(ENGINES).join('|')} FOLDER

Copies that demo and its server into FOLDER, which must be new or empty, as a project of its own.`;

/** @type {(message: string, status: number) => never} */
function fail(message, status) {
  console.error(message);
  process.exit(status);
}

/** @type {(folder: string) => void} */
function checkIsFree(folder) {
  if (['apps', 'packages'].some((parent) => folder.startsWith(join(ROOT, parent) + sep))) {
    fail(`npm would take ${folder} for a part of Ghostline. Choose a folder outside the repository.`, 2);
  }
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) fail(`${folder} is a file. Choose a new or empty folder.`, 2);
  if (readdirSync(folder).length > 0) fail(`${folder} is not empty. Choose a new or empty folder.`, 2);
}

/** @type {(file: string, pattern: RegExp, replacement: string) => void} */
function edit(file, pattern, replacement) {
  const text = readFileSync(file, 'utf8');
  if (text.search(pattern) < 0) throw new Error(`${basename(file)} no longer holds ${pattern}.`);
  writeFileSync(file, text.replace(pattern, replacement));
}

/** @type {(source: string, copy: string) => void} */
function copyWorkspace(source, copy) {
  for (const part of ['src', 'index.html', 'vite.config.ts', 'tsconfig.json']) {
    if (existsSync(join(source, part))) cpSync(join(source, part), join(copy, part), { recursive: true });
  }
  edit(join(copy, 'tsconfig.json'), /\.\.\/\.\.\//, '../');
  const { name, version, exports, scripts, dependencies, devDependencies = {} } = readManifest(source);
  // What the tests need stays behind with them.
  const types = Object.entries(devDependencies).filter(([tool]) => tool.startsWith('@types/'));
  const manifest = { name, version, private: true, type: 'module', exports, scripts, dependencies };
  writeJson(join(copy, 'package.json'), { ...manifest, devDependencies: Object.fromEntries(types) });
}

/**
 * The Ghostline packages that a workspace depends on, directly or not.
 * @type {(workspace: string) => string[]}
 */
function packagesOf(workspace) {
  const { dependencies = {} } = readManifest(join(ROOT, workspace));
  const names = PACKAGES.filter((name) => `@ghostline/${name}` in dependencies);
  return names.flatMap((name) => [name, ...packagesOf(`packages/${name}`)]);
}

/** @type {(engine: string, project: string) => void} */
function writeProject(engine, project) {
  const sources = { kit: 'packages/race-kit', server: 'apps/race-server', client: `apps/race-${engine}` };
  for (const [folder, source] of Object.entries(sources)) copyWorkspace(join(ROOT, source), join(project, folder));
  cpSync(join(ROOT, 'apps/race-server/public/icon.svg'), join(project, 'client/public/icon.svg'));
  for (const file of ['LICENSE', 'tsconfig.base.json']) cpSync(join(ROOT, file), join(project, file));

  // The one demo is the whole site: there is no landing page, and no other page to link to.
  edit(join(project, 'server/src/sites.ts'), /( {2}'\/.*': folder\(.*\n)+/, "  '/': folder('../../client/dist'),\n");
  edit(join(project, 'client/index.html'), /\.\.\/icon\.svg/, '/icon.svg');
  edit(join(project, 'client/index.html'), / *<!-- The pages in the menu.*\n( *<link .*\n)+/, '');

  mkdirSync(join(project, 'vendor'));
  const needed = Object.values(sources).flatMap(packagesOf);
  const vendored = PACKAGES.filter((name) => needed.includes(name) && name !== 'race-kit');
  const tarballs = Object.entries(pack(vendored, join(project, 'vendor')));
  const { engines, devDependencies: tools = {} } = readManifest(ROOT);
  writeJson(join(project, 'package.json'), {
    name: `${engine}-race`,
    private: true,
    type: 'module',
    engines,
    // In the order of building.
    workspaces: Object.keys(sources),
    scripts: {
      build: 'npm run build --workspaces',
      prestart: 'npm run build',
      start: 'node server/dist/main.js',
      dev: 'npm run dev --workspace client',
      typecheck: 'npm run build --workspace kit && npm run typecheck --workspace server --workspace client',
    },
    dependencies: Object.fromEntries(tarballs.map(([part, file]) => [`@ghostline/${part}`, `file:vendor/${file}`])),
    devDependencies: Object.fromEntries(['@types/node', 'typescript', 'vite'].map((tool) => [tool, tools[tool]])),
  });
  writeFileSync(join(project, '.gitignore'), 'node_modules\ndist\n');
  const readme = readFileSync(join(ROOT, '.config/demo-readme.md'), 'utf8');
  writeFileSync(join(project, 'README.md'), readme.replaceAll('ENGINE', ENGINES[engine]));
}

const args = process.argv.slice(2);
if (args.includes('--help')) {
  console.log(USAGE);
  process.exit(0);
}
const [engine, path] = args;
if (args.length !== 2 || !path || path.startsWith('-')) fail(`Give an engine and a folder.\n\n${USAGE}`, 2);
if (!Object.hasOwn(ENGINES, engine)) fail(`There is no demo for "${engine}".\n\n${USAGE}`, 2);
// npm runs scripts in the root, but a path means from where the command was typed.
const { INIT_CWD: caller = '.' } = process.env;
const folder = resolve(caller, path);
checkIsFree(folder);

const setup = spawnSync(process.execPath, [join(ROOT, '.config/setup.mjs'), 'packages'], { stdio: 'inherit' });
if (setup.status !== 0) fail('Nothing was copied, as the packages did not build.', 1);

// Made aside, so that a failure leaves no half of a project in the folder.
const draft = mkdtempSync(join(tmpdir(), 'ghostline-demo-'));
process.on('exit', () => rmSync(draft, { recursive: true, force: true }));
try {
  writeProject(engine, draft);
  checkIsFree(folder);
  mkdirSync(folder, { recursive: true });
  cpSync(draft, folder, { recursive: true });
} catch (error) {
  fail(`The demo could not be copied: ${error instanceof Error ? error.message : error}`, 1);
}
console.log(`The ${ENGINES[engine]} race is in ${folder}. There, run:\n\n  npm install\n  npm start`);
