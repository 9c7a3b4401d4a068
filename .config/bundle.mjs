// Makes the single-file builds, for a script tag and for an import map, from the built packages. Each holds all that it
// needs but the engine. In a package's folder it makes that package's, and in the root all of them.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { BUNDLES, globalOf, ROOT, readManifest } from './workspace.mjs';

/** @type {(bundle: (typeof BUNDLES)[number]) => Promise<unknown>} */
function write({ id, name, code, script, module }) {
  const folder = join(ROOT, 'packages', name);
  const { version, peerDependencies = {} } = readManifest(folder);
  const shared = { minify: true, postBanner: `/*! @ghostline/${id} ${version} | MIT licence */` };

  /** @type {(specifier: string) => boolean} */
  const isPeer = (specifier) => Object.keys(peerDependencies).some((peer) => `${specifier}/`.startsWith(`${peer}/`));

  /** @type {(specifier: string) => string} */
  function globals(specifier) {
    const found = globalOf(specifier);
    if (found) return found;
    throw new Error(
      `@ghostline/${id} imports "${specifier}", which has no global. ` +
        'In .config/workspace.mjs, add that to ENGINE_GLOBALS, or the entry point to NOT_BUNDLED.',
    );
  }

  return build({
    configFile: false,
    // Standard output is npm's own: `npm pack` prints its result there.
    logLevel: 'warn',
    build: {
      lib: { entry: join(folder, code) },
      outDir: 'bundles',
      emptyOutDir: false,
      copyPublicDir: false,
      target: 'es2022',
      rolldownOptions: {
        external: isPeer,
        output: [
          // With `extend`, several scripts on a page share the one global.
          { ...shared, format: 'iife', entryFileNames: script, name: 'Ghostline', extend: true, globals },
          { ...shared, format: 'es', entryFileNames: module, codeSplitting: false },
        ],
      },
    },
  });
}

const { name: caller } = readManifest('.');
rmSync('bundles', { recursive: true, force: true });
for (const bundle of BUNDLES) {
  if (caller === 'ghostline' || caller === `@ghostline/${bundle.name}`) await write(bundle);
}
