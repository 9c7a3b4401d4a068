// Checks the fields of each published package.json that follow from the packages' `exports` and peers. With --update,
// writes them instead.
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { BUNDLES, PACKAGES, ROOT, readManifest, UMBRELLA_ENTRY_POINTS, writeJson } from './workspace.mjs';

/** @import { Manifest } from './workspace.mjs' */

/**
 * Says what `exports` says, for the tools that ignore it: Parcel, unless told otherwise, reads `main` and `alias`, and
 * TypeScript's `moduleResolution: "node"` reads `types` and `typesVersions`. The internal paths are needed too, as the
 * packages import each other's.
 * @type {(exports: Manifest['exports']) => object}
 */
function fallbacksFor({ './package.json': _, ...exports }) {
  const paths = Object.entries(exports).map(([path, target]) =>
    typeof target === 'string'
      ? { path, code: target, types: target.replace(/\.js$/, '.d.ts') }
      : { path, code: target.default, types: target.types },
  );
  const main = paths.find(({ path }) => path === '.');
  const subpaths = paths.filter((entry) => entry !== main);
  const code = Object.fromEntries(subpaths.map(({ path, code }) => [path, code]));
  const types = Object.fromEntries(subpaths.map(({ path, types }) => [path.slice('./'.length), [types]]));
  return {
    main: main?.code,
    types: main?.types,
    alias: subpaths.length > 0 ? code : undefined,
    typesVersions: subpaths.length > 0 ? { '*': types } : undefined,
  };
}

/** @type {(name: string, manifest: Manifest) => object} */
function fieldsOfPackage(name, { exports, files, scripts }) {
  if (!BUNDLES.some((bundle) => bundle.name === name)) return fallbacksFor(exports);
  return {
    ...fallbacksFor(exports),
    files: [...new Set(['bundles', ...files])],
    scripts: { ...scripts, prepack: 'node ../../.config/bundle.mjs' },
  };
}

/** The root is what a git URL installs. A game needs one engine at most, so every peer is optional there. */
function fieldsOfUmbrella() {
  /** @type {Manifest['exports']} */
  const exports = {};
  /** @type {Record<string, string>} */
  const peers = {};
  for (const { id, name, code, types } of UMBRELLA_ENTRY_POINTS) {
    exports[`./${id}`] = {
      types: types.replace('./', `./dist/${name}/`),
      default: code.replace('./', `./dist/${name}/`),
    };
    Object.assign(peers, readManifest(join(ROOT, 'packages', name)).peerDependencies);
  }
  // Sorted, as npm would leave them.
  const names = Object.keys(peers).sort();
  return {
    exports: { ...exports, './package.json': './package.json' },
    ...fallbacksFor(exports),
    peerDependencies: Object.fromEntries(names.map((peer) => [peer, peers[peer]])),
    peerDependenciesMeta: Object.fromEntries(names.map((peer) => [peer, { optional: true }])),
  };
}

const { update } = parseArgs({ options: { update: { type: 'boolean' } } }).values;

/** @type {(folder: string, fieldsOf: (manifest: Manifest) => object) => void} */
function settle(folder, fieldsOf) {
  const manifest = readManifest(join(ROOT, folder));
  const fields = fieldsOf(manifest);
  const stale = Object.entries(fields).filter(([key, value]) => !isDeepStrictEqual(Reflect.get(manifest, key), value));
  if (stale.length === 0) return;
  const file = join(folder, 'package.json');
  if (update) {
    writeJson(join(ROOT, file), { ...manifest, ...fields });
  } else {
    console.error(`${file} is out of date in ${stale.map(([key]) => key).join(', ')}. Run "npm run api:update".`);
    process.exitCode = 1;
  }
}

for (const name of PACKAGES) settle(`packages/${name}`, (manifest) => fieldsOfPackage(name, manifest));
settle('.', fieldsOfUmbrella);
