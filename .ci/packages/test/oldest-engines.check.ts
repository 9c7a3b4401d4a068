import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { minVersion } from 'semver';
import { beforeAll, describe, expect, inject } from 'vitest';
import { BUNDLES, ENTRY_POINTS, PACKAGES, ROOT, readManifest, writeJson } from '../../../.config/workspace.mjs';
import { BUNDLERS } from './bundlers.js';
import { ENGINES, writeGame } from './game.js';
import { describeNoBundler } from './no-bundler.js';
import { expectPrediction, test } from './pages.js';
import { typeErrors } from './tool-chains.js';
import { install, run } from './user.js';

const { peerDependencies: ranges } = readManifest(ROOT);

/** The oldest version in a peer's range, or in the part of it that starts at `major`. */
function oldest(peer: string, major?: number): string {
  const starts = ranges[peer].split('||').map((part) => minVersion(part));
  return (major ? starts.find((start) => start.major === major) : minVersion(ranges[peer])).version;
}

/** By the names that the tests import. They run on two Phasers at once. */
const OLDEST = {
  three: oldest('three'),
  '@types/three': oldest('@types/three'),
  react: oldest('react'),
  '@react-three/fiber': oldest('@react-three/fiber'),
  '@babylonjs/core': oldest('@babylonjs/core'),
  phaser: oldest('phaser', 4),
  phaser3: `npm:phaser@${oldest('phaser')}`,
};

const TESTED = [...ENGINES.map((engine) => `packages/${engine}`), 'apps/contract-tests'];

/** Copies the packages, as built, and the contract tests. Each of them then asks for the oldest engines. */
function copyWorkspaces(copy: string): void {
  const workspaces = [...new Set([...PACKAGES.map((name) => `packages/${name}`), ...TESTED])];
  const filter = (path: string) => !['node_modules', 'bundles'].includes(basename(path));
  for (const part of [...workspaces, '.config', 'package-lock.json', 'tsconfig.base.json', 'vitest.config.ts']) {
    cpSync(join(ROOT, part), join(copy, part), { recursive: true, filter });
  }
  for (const workspace of workspaces) {
    const manifest = readManifest(join(copy, workspace));
    for (const name in manifest.devDependencies)
      manifest.devDependencies[name] = OLDEST[name] ?? manifest.devDependencies[name];
    writeJson(join(copy, workspace, 'package.json'), manifest);
  }
  const devDependencies = { ...readManifest(ROOT).devDependencies, ...OLDEST };
  writeJson(join(copy, 'package.json'), { private: true, type: 'module', workspaces, devDependencies });
}

describe(`on ${Object.entries(OLDEST).flat().join(' ')}`, () => {
  const copy = join(inject('scratch'), 'oldest-engines');

  beforeAll(async () => {
    copyWorkspaces(copy);
    await install(copy);
  });

  test('no other version of an engine is installed', async () => {
    const selector = Object.keys(OLDEST).map((name) => `[name="${name}"]`);
    const installed = JSON.parse(await run(copy, 'npm', 'query', selector.join(',')));
    const versions = Object.values(OLDEST).map((spec) => spec.split('@').at(-1));
    expect(installed.map(({ version }) => version).sort()).toEqual(versions.sort());
  });

  test("the adapters' tests and the contract tests pass", async () => {
    expect(await run(copy, 'npx', '--no', '--', 'vitest', 'run', '--mode=built', ...TESTED)).toMatch(/\d+ passed/);
  });

  test("the games and the adapters' declarations compile with the oldest TypeScript", async () => {
    const adapters = ENTRY_POINTS.filter(({ id }) => ENGINES.includes(id));
    const folder = writeGame('oldest-engines/game', '@ghostline/', adapters);
    expect(await typeErrors(folder, 'oldest', 'esnext', 'node')).toBe('');
  });
});

// With no Babylon.js, whose types would make up for some that an old TypeScript lacks.
describe(`a game on Phaser ${oldest('phaser')}`, () => {
  const entryPoints = BUNDLES.filter(({ name }) => name === 'phaser' || !ENGINES.includes(name));
  const folder = writeGame('oldest-phaser', '@ghostline/', entryPoints);
  const tarballs = entryPoints.map(({ name }) => inject('tarballs')[name]);

  beforeAll(() => install(folder, ...new Set(tarballs), `phaser@${oldest('phaser')}`));

  test('compiles with the oldest TypeScript', async () => {
    expect(await typeErrors(folder, 'oldest', 'esnext', 'node')).toBe('');
  });

  test('runs when built by Parcel', async ({ titleOf }) => {
    const out = join(folder, 'built');
    await BUNDLERS.Parcel(folder, ['phaser'], out);
    expectPrediction(await titleOf(out, 'phaser.html'), 'phaser');
  });

  describeNoBundler(folder, ['phaser']);
});
