import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { PACKAGES, ROOT, readManifest } from '../../../.config/workspace.mjs';
import { expectSourceMaps, run, tool } from './user.js';

const umbrella = readManifest(ROOT);

describe.each(PACKAGES)('the tarball of %s', (name) => {
  const tarball = inject('tarballs')[name];
  const folder = join(inject('scratch'), 'unpacked', name);
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');

  beforeAll(async () => {
    mkdirSync(folder, { recursive: true });
    await run(folder, 'tar', '-xzf', tarball, '--strip-components=1');
  });

  test('passes publint', async () => {
    expect(await run(folder, tool('publint'), tarball, '--strict')).toContain('All good');
  });

  test('passes attw', async () => {
    const args = ['--ignore-rules=cjs-resolves-to-esm', '--no-definitely-typed', '--format=json'];
    const { analysis } = JSON.parse(await run(folder, tool('attw'), tarball, ...args));
    // attw exits with 1 on a problem, but with 0 for a package that has no types at all.
    expect(analysis.types).toEqual({ kind: 'included' });
  });

  test('holds its README, the licence and no tests', () => {
    expect(read('README.md')).toContain(`# @ghostline/${name}\n`);
    expect(read('LICENSE')).toBe(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
    expect(existsSync(join(folder, 'test'))).toBe(false);
  });

  test('has source maps that lead to its own sources', () => expectSourceMaps(folder));

  test('shares its version with the others, and asks for that version of them', () => {
    const { version, dependencies = {} } = readManifest(folder);
    expect(version).toBe(umbrella.version);
    for (const [dependency, range] of Object.entries(dependencies)) {
      if (dependency.startsWith('@ghostline/')) expect(range).toBe(`^${version}`);
    }
  });
});
