import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, it } from 'vitest';

/** A game's production build, without its engine. */
async function bundle(source: string) {
  const entry = fileURLToPath(new URL('entry.js', import.meta.url));
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    define: { 'import.meta.env.DEV': 'false' },
    plugins: [
      { name: 'game', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? source : null) },
    ],
    build: { write: false, minify: false, rolldownOptions: { input: entry, external: /^(three|phaser|@babylonjs)/ } },
  });
  return output;
}

it.each([
  ['three', 'createInterpolatedGhosts'],
  ['babylon', 'createInterpolatedGhosts'],
  ['phaser', 'InterpolatedGhostsPlugin'],
])('a %s game that inspects only in development is built as if it never did', async (engine, main) => {
  const game = `import { ${main} } from '@ghostline/${engine}'; console.log(${main});`;
  const inspected = `${game} import { inspect } from '@ghostline/inspector';
    import { GhostsHelper } from '@ghostline/${engine}';
    if (import.meta.env.DEV) inspect(window.ghosts, { helper: GhostsHelper });`;
  const [without, guarded] = [await bundle(game), await bundle(inspected)].map((output) =>
    output.map(({ code }) => code),
  );
  expect(guarded).toEqual(without);
  expect(guarded.join()).not.toMatch(/ghostline-inspector|static mount/);
});

it('needs only core, and none of its predictors', async () => {
  const [{ modules, code }] = await bundle(`import { inspect } from '@ghostline/inspector'; inspect(window.ghosts);`);
  const files = Object.keys(modules).filter((file) => modules[file].renderedLength > 0);
  expect(code).toContain('ghostline-inspector');
  expect(files.filter((file) => !/packages\/(core|inspector)\//.test(file) || /predictors/.test(file))).toEqual([]);
  const { dependencies, peerDependencies } = JSON.parse(
    readFileSync(new URL('../package.json', import.meta.url), 'utf8'),
  );
  expect([Object.keys(dependencies), peerDependencies]).toEqual([['@ghostline/core'], undefined]);
});
