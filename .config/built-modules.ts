import { existsSync } from 'node:fs';
import type { Plugin } from 'vite';

const SOURCE = /^(.*\/(?:packages|apps)\/[^/]+)\/src\/(.*)\.ts$/;

/** Gives a test the built file for each source file that it imports, where the build has one. */
export const builtModules = (): Plugin => ({
  name: 'built-modules',
  enforce: 'pre',
  async resolveId(id, importer, options) {
    if (!id.startsWith('.')) return null;
    const resolved = await this.resolve(id, importer, { ...options, skipSelf: true });
    const [, workspace, file] = SOURCE.exec(resolved?.id ?? '') ?? [];
    const built = `${workspace}/dist/${file}.js`;
    return workspace && existsSync(built) ? built : resolved;
  },
});
