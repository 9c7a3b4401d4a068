import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';

const ENTRY = '\0entry';

/** The bytes that some exports of a package add to a game: minified and gzipped, without the engine. */
export async function gzippedSize(specifier: string, names: readonly string[]): Promise<number> {
  const file = fileURLToPath(import.meta.resolve(specifier));
  const { output } = await build({
    input: ENTRY,
    external: /^(three|phaser|@babylonjs)(\/|$)/,
    plugins: [
      {
        name: 'entry',
        resolveId: (id: string): string | null => (id === ENTRY ? id : null),
        load: (id: string): string | null =>
          id === ENTRY ? `export { ${names.join()} } from ${JSON.stringify(file)};` : null,
      },
    ],
    write: false,
    output: { minify: true },
  });
  return gzipSync(output[0].code, { level: 9 }).length;
}

/** In bytes. The target is what an import should cost; the tests fail when it passes its limit. */
export interface SizeBudget {
  from: string;
  name: string;
  target: number;
  limit: number;
}

const budget = (from: string, name: string, target: number, limit = target): SizeBudget => ({
  from: `@ghostline/${from}`,
  name,
  target,
  limit,
});

export const SIZE_BUDGETS: readonly SizeBudget[] = [
  budget('core', 'createRemotes', 24_000, 41_500),
  budget('three', 'createGhosts', 27_000, 44_500),
  budget('babylon', 'createGhosts', 27_000, 47_300),
  budget('phaser', 'GhostsPlugin', 27_000, 46_800),
  budget('core', 'createInterpolator', 6000, 14_250),
  budget('three', 'createInterpolatedGhosts', 9000, 17_000),
  budget('babylon', 'createInterpolatedGhosts', 9000, 20_200),
  budget('phaser', 'InterpolatedGhostsPlugin', 9000, 19_250),
  budget('core', 'createSender', 12_000),
  budget('core', 'createCourse', 3000),
];

export type MeasuredSize = SizeBudget & { bytes: number };

export const measureSizes = (): Promise<MeasuredSize[]> =>
  Promise.all(SIZE_BUDGETS.map(async (entry) => ({ ...entry, bytes: await gzippedSize(entry.from, [entry.name]) })));

/** The bytes that each library adds to a game. */
export type Downloads = Record<'ours' | 'interpolator' | 'colyseus' | 'geckos', number>;

/** Leaves out Colyseus's `Client`, which its games have anyway. */
export async function measureDownloads(): Promise<Downloads> {
  const client = await gzippedSize('@colyseus/sdk', ['Client']);
  return {
    ours: await gzippedSize('@ghostline/core', ['createRemotes']),
    interpolator: await gzippedSize('@ghostline/core', ['createInterpolator']),
    colyseus: (await gzippedSize('@colyseus/sdk', ['Client', 'Predict'])) - client,
    geckos: await gzippedSize('@geckos.io/snapshot-interpolation', ['SnapshotInterpolation']),
  };
}
