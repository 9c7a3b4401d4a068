import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect } from 'vitest';
import { ROOT, readManifest } from '../../../.config/workspace.mjs';
import { BUNDLERS } from './bundlers.js';
import { ENGINES, versionOf } from './game.js';
import { expectPrediction, test } from './pages.js';
import { install, run } from './user.js';

/** Every peer of the packages, with its types where they come apart. */
const PEERS = Object.keys(readManifest(ROOT).peerDependencies)
  .flatMap((peer) => [peer, `@types/${peer}`])
  .filter((name) => existsSync(join(ROOT, 'node_modules', name)))
  .map((name) => `${name}@${versionOf(name)}`);

const COMPILERS = { newest: join(ROOT, 'node_modules/typescript'), oldest: 'typescript-oldest' };

/** The type errors of a project, as text. */
export const typeErrors = (folder: string, compiler: keyof typeof COMPILERS, module: string, resolution: string) =>
  run(folder, 'node', join(ROOT, '.ci/packages/type-check.mjs'), COMPILERS[compiler], module, resolution);

/** Holds a project from `writeGame` to each bundler and each `moduleResolution`. */
export function describeToolChains(folder: string): void {
  describe('with the optional peers', () => {
    beforeAll(() => install(folder, ...PEERS));

    test.for([
      ['esnext', 'node10'],
      ['node16', 'node16'],
      ['nodenext', 'nodenext'],
      ['esnext', 'bundler'],
    ])('TypeScript finds all types, with module %s and moduleResolution %s', async ([module, resolution]) => {
      expect(await typeErrors(folder, 'newest', module, resolution)).toBe('');
    });

    test.for(Object.keys(BUNDLERS))(
      'built by %s, every entry point loads, and each game draws its rival where it is now',
      async (bundler, { titleOf }) => {
        const out = join(folder, `built-by-${bundler}`);
        await BUNDLERS[bundler](folder, [...ENGINES, 'entries'], out);
        expect(await titleOf(out, 'entries.html')).toBe('empty: []');
        for (const engine of ENGINES) expectPrediction(await titleOf(out, `${engine}.html`), engine);
      },
    );
  });
}
