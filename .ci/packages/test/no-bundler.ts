import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect } from 'vitest';
import { BUNDLES, globalOf, ROOT } from '../../../.config/workspace.mjs';
import { ENGINES, pageOf } from './game.js';
import { expectPrediction, test } from './pages.js';
import { run, tool } from './user.js';

type Bundle = (typeof BUNDLES)[number];

const pathOf = ({ name }: Bundle, file: string) => `./node_modules/@ghostline/${name}/bundles/${file}`;

const IMPORT_MAP = `<script type="importmap">${JSON.stringify({
  imports: {
    three: './node_modules/three/build/three.module.js',
    '@babylonjs/core/': './node_modules/@babylonjs/core/',
    phaser: './node_modules/phaser/dist/phaser.esm.js',
    ...Object.fromEntries(BUNDLES.map((bundle) => [`@ghostline/${bundle.id}`, pathOf(bundle, bundle.module)])),
  },
})}</script>`;

/** What a module takes from its engine, as a script would look it up: `['BABYLON', 'Ray']`, and so on. */
const engineNamesIn = (code: string) =>
  [...code.matchAll(/import\{(.+?)\}from"(.+?)"/g)].flatMap(([, names, specifier]) =>
    names.split(',').map((name) => [globalOf(specifier), name.split(' ')[0]]),
  );

/** Plays the games of a project from `writeGame` on the single-file builds. */
export function describeNoBundler(folder: string, engines: string[]): void {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const write = (file: string, text: string) => writeFileSync(join(folder, file), text);

  describe.for(engines)('with no bundler, on %s', (engine) => {
    const adapter = BUNDLES.find(({ id }) => id === engine);
    const companions = BUNDLES.filter(({ id }) => id !== 'core' && !ENGINES.includes(id));

    beforeAll(async () => {
      cpSync(join(ROOT, '.ci/packages/consumer/script-tags', `${engine}.html`), join(folder, 'script-tags.html'));
      cpSync(join(ROOT, '.ci/packages/node_modules/babylonjs/babylon.js'), join(folder, 'babylon-global.js'));
      // This only strips the types.
      await run(folder, tool('esbuild'), 'drive.ts', `${engine}.ts`, '--outdir=.');
    });

    test('the game runs from an import map', async ({ titleOf }) => {
      write('import-map.html', pageOf(`${engine}.js`, IMPORT_MAP));
      expectPrediction(await titleOf(folder, 'import-map.html'), engine);
    });

    test('the game runs from script tags', async ({ titleOf }) => {
      expectPrediction(await titleOf(folder, 'script-tags.html'), engine);
    });

    test("the scripts share one global, and find all that they use in the engine's", async ({ titleOf }) => {
      const engineNames = engineNamesIn(read(pathOf(adapter, adapter.module)));
      expect(engineNames).not.toEqual([]);
      const bundles = [...companions, BUNDLES.find(({ id }) => id === 'core')];
      const tags = bundles.map((bundle) => `<script defer src="${pathOf(bundle, bundle.script)}"></script>`);
      const check = `<script type="module">
        const names = ${JSON.stringify(engineNames)};
        for (const id of ${JSON.stringify([adapter, ...bundles].map(({ id }) => id))}) {
          for (const name in await import('@ghostline/' + id)) names.push(['Ghostline', name]);
        }
        document.title = 'missing: [' + names.filter(([global, name]) => !(name in window[global])) + ']';
      </script>`;
      // The page's last script is the game.
      const page = read('script-tags.html').replace('<body>', `<body>${IMPORT_MAP}`);
      write('globals.html', page.slice(0, page.lastIndexOf('<script')) + tags.join('') + check);
      expect(await titleOf(folder, 'globals.html')).toBe('missing: []');
    });
  });
}
