import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';

const ENTRY = '\0entry';
const EXPORTS = { core: 'createRemotes', three: 'createGhosts', babylon: 'createGhosts', phaser: 'GhostsPlugin' };

async function sizeOf(name: string, exported: string): Promise<number> {
  const file = fileURLToPath(import.meta.resolve(`@ghostline/${name}`));
  const { output } = await build({
    input: ENTRY,
    external: /^(three|phaser|@babylonjs)(\/|$)/,
    plugins: [
      {
        name: 'entry',
        resolveId: (id: string): string | null => (id === ENTRY ? id : null),
        load: (id: string): string | null =>
          id === ENTRY ? `export { ${exported} } from ${JSON.stringify(file)};` : null,
      },
    ],
    write: false,
    output: { minify: true },
  });
  return gzipSync(output[0].code, { level: 9 }).length;
}

/** The bytes that each package's main export adds to a game: minified and gzipped, with core and without the engine. */
export async function measureSizes(): Promise<Record<string, number>> {
  const sizes = Object.entries(EXPORTS).map(async ([name, exported]) => [name, await sizeOf(name, exported)]);
  return Object.fromEntries(await Promise.all(sizes));
}
