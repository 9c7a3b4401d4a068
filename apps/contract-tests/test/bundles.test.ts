import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, it } from 'vitest';

/** The files that leave code in the bundle of a game with these imports. */
async function bundledFiles(names: string, adapter: string): Promise<string> {
  const entry = fileURLToPath(new URL('game.js', import.meta.url));
  const game = {
    name: 'game',
    resolveId: (id) => (id === entry ? id : null),
    load: (id) => (id === entry ? `import { ${names} } from '@ghostline/${adapter}'; console.log(${names});` : null),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [game],
    build: { write: false, minify: false, rolldownOptions: { input: entry, external: /^(three|phaser|@babylonjs)/ } },
  });
  return Object.entries(output[0].modules)
    .filter(([, { renderedLength }]) => renderedLength > 0)
    .map(([file]) => file)
    .join('\n');
}

const OPTIONAL = ['razor', 'dead-reckoning', 'sigmoid', 'hybrid-strategy', 'sender', 'codec', 'delta-causality'];
const optionalIn = (files: string) => OPTIONAL.filter((name) => files.includes(`/${name}.js`));

it.each([
  ['three', 'createGhosts'],
  ['babylon', 'createGhosts'],
  ['phaser', 'GhostsPlugin'],
])('a game on %s bundles only the algorithms that it imports', async (adapter, main) => {
  expect(optionalIn(await bundledFiles(main, adapter))).toEqual([]);
  const all = 'razor, deadReckoning, sigmoid, hybridStrategy, createSender, createCodec, deltaCausality';
  expect(optionalIn(await bundledFiles(`${main}, ${all}`, adapter))).toEqual(OPTIONAL);
});

it.each([
  ['three', 'createInterpolatedGhosts'],
  ['babylon', 'createInterpolatedGhosts'],
  ['phaser', 'InterpolatedGhostsPlugin'],
])('a game on %s that only interpolates bundles no prediction', async (adapter, main) => {
  const files = await bundledFiles(main, adapter);
  expect(files).toMatch(/interpolation/);
  expect(files).not.toMatch(/route-memory|prediction|convergence/);
});

it.each([
  ['three', 'createGhosts', 'collideWithMeshes', ['ray-sweep']],
  ['babylon', 'createGhosts', 'collideWithMeshes', ['ray-sweep']],
  ['phaser', 'GhostsPlugin', 'collideWithTilemap', ['grid-sweep']],
])('a game on %s bundles walls only if it imports them', async (adapter, main, walls, sweeps) => {
  expect(await bundledFiles(main, adapter)).not.toMatch(/collide\.js|-sweep/);
  expect((await bundledFiles(walls, adapter)).match(/\w+-sweep/g)).toEqual(sweeps);
});
