// What the scripts beside this one, and the checks in .ci/packages, need to know of the repository.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {Record<string, string | { types: string, default: string }>} exports
 * @property {string[]} files
 * @property {Record<string, string>} [scripts]
 * @property {Record<string, string>} [engines]
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, string>} [devDependencies]
 * @property {Record<string, string>} [peerDependencies]
 * @property {Record<string, { optional: boolean }>} [peerDependenciesMeta]
 */

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @type {(folder: string) => Manifest} */
export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** @type {(file: string, value: unknown) => void} */
export const writeJson = (file, value) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

/** The published packages, by folder: `three` is `@ghostline/three`. */
export const PACKAGES = readdirSync(join(ROOT, 'packages')).filter((name) => !name.startsWith('.'));

/** Everything that can be imported. An `id` is what follows `@ghostline/`, such as `lab/link`. */
export const ENTRY_POINTS = PACKAGES.flatMap((name) =>
  Object.entries(readManifest(join(ROOT, 'packages', name)).exports).flatMap(([subpath, target]) =>
    typeof target === 'string'
      ? []
      : [{ id: name + subpath.slice(1), name, code: target.default, types: target.types }],
  ),
);

/** What a git URL installs. It has no dependencies, so it leaves out the race kit and the lab for Node. */
export const UMBRELLA_ENTRY_POINTS = ENTRY_POINTS.filter(({ id, name }) => id !== 'lab' && name !== 'race-kit');

/** Packages and entry points with no single-file build: they are for servers, tools, or games that have a bundler. */
const NOT_BUNDLED = ['lab', 'power', 'race-kit', 'twin', 'core/adapter', 'three/react'];

/** The single-file builds. `script` and `module` are their files, in a tarball's `bundles` folder. */
export const BUNDLES = ENTRY_POINTS.filter(
  ({ id, name }) => !NOT_BUNDLED.includes(id) && !NOT_BUNDLED.includes(name),
).map((entry) => {
  const stem = `ghostline-${entry.id.replaceAll('/', '-')}`;
  return { ...entry, script: `${stem}.min.js`, module: `${stem}.module.min.js` };
});

/** @type {Record<string, string>} */
const ENGINE_GLOBALS = { three: 'THREE', '@babylonjs/core': 'BABYLON', phaser: 'Phaser' };

/**
 * The global that stands for an import of an engine, or of a path in it, on a page with script tags.
 * @type {(specifier: string) => string | undefined}
 */
export const globalOf = (specifier) =>
  Object.entries(ENGINE_GLOBALS).find(([engine]) => `${specifier}/`.startsWith(`${engine}/`))?.[1];

/**
 * Runs the npm that started this script, with no shell to misread a path, and returns what it printed.
 * @type {(args: string[], cwd: string) => string}
 */
export function npm(args, cwd) {
  const { npm_execpath: cli } = process.env;
  const [command, ...first] = cli?.endsWith('npm-cli.js') ? [process.execPath, cli] : ['npm'];
  return execFileSync(command, [...first, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/**
 * Packs built packages into a folder, and returns each one's file name.
 * @type {(names: string[], folder: string) => Record<string, string>}
 */
export function pack(names, folder) {
  const workspaces = names.map((name) => `--workspace=packages/${name}`);
  npm(['pack', ...workspaces, '--pack-destination', folder], ROOT);
  return Object.fromEntries(
    names.map((name) => [name, `ghostline-${name}-${readManifest(join(ROOT, 'packages', name)).version}.tgz`]),
  );
}
