import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pageOf } from './game.js';
import { install, run, tool } from './user.js';

/** Builds the named pages of a project into the folder `out`. */
type Bundler = (folder: string, pages: string[], out: string) => Promise<unknown>;

function configure(folder: string, bundler: string, settings: object): void {
  writeFileSync(join(folder, `${bundler}.config.js`), `export default ${JSON.stringify(settings)}`);
}

function writePages(pages: string[], out: string): void {
  for (const page of pages) writeFileSync(join(out, `${page}.html`), pageOf(`${page}.js`));
}

/**
 * Each builds as for release, which drops whatever `sideEffects` allows, and finds modules by its default settings.
 * Parcel and webpack do not minify, as they take long over the engines.
 */
export const BUNDLERS: Record<string, Bundler> = {
  Vite(folder, pages, outDir) {
    configure(folder, 'vite', { build: { outDir, rolldownOptions: { input: pages.map((page) => `${page}.html`) } } });
    return run(folder, 'npx', '--no', 'vite', 'build');
  },

  async webpack(folder, pages, out) {
    // It reads no TypeScript.
    await run(folder, tool('esbuild'), '*.ts', '--outdir=compiled');
    const entry = Object.fromEntries(pages.map((page) => [page, `./compiled/${page}.js`]));
    const settings = { entry, output: { path: out }, optimization: { minimize: false }, experiments: { css: true } };
    configure(folder, 'webpack', { mode: 'production', ...settings });
    await run(folder, tool('webpack'));
    writePages(pages, out);
  },

  // It does not start with @lezer/lr 1.4.14, hence the `overrides` in package.json.
  async Parcel(folder, pages, out) {
    // Phaser reads `process`. Parcel installs this stand-in by itself, except in CI.
    await install(folder, 'process');
    const flags = ['--no-optimize', '--no-source-maps', '--no-cache', `--dist-dir=${out}`];
    return run(folder, tool('parcel'), 'build', ...pages.map((page) => `${page}.html`), ...flags);
  },

  async esbuild(folder, pages, out) {
    const flags = ['--bundle', '--minify', '--format=esm', `--outdir=${out}`];
    await run(folder, tool('esbuild'), ...pages.map((page) => `${page}.ts`), ...flags);
    writePages(pages, out);
  },
};
