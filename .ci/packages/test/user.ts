import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { ROOT } from '../../../.config/workspace.mjs';

const { PATH = '', ...inherited } = process.env;
/** What `npm run` and vitest add to the environment would lead back to the checkout. A user's shell has none of it. */
const ADDED = /^(npm_(package|lifecycle|command|config_(local_prefix|prefix))|INIT_CWD|NODE_ENV|NODE_PATH|VITEST)/;

export const USER_ENV = {
  ...Object.fromEntries(Object.entries(inherited).filter(([name]) => !ADDED.test(name))),
  PATH: PATH.split(delimiter)
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .join(delimiter),
};

/** Runs a command as a user would type it in that folder. A failure carries all that it printed. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: USER_ENV, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    error.message += error.stdout ?? '';
    throw error;
  }
}

/** The path of one of these checks' own commands. */
export const tool = (name: string) => join(ROOT, '.ci/packages/node_modules/.bin', name);

export const install = (cwd: string, ...specs: string[]) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);

/** Every built file in an unpacked package names a map, and every map names sources that are there too. */
export function expectSourceMaps(folder: string): void {
  const built = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /^dist\/(.*\.js|(?!\w+\/src\/).*\.d\.ts)$/.test(file),
  );
  expect(built.length).toBeGreaterThan(0);
  const lost = built.flatMap((file) => {
    const beside = (path: string) => join(folder, dirname(file), path);
    const map = readFileSync(join(folder, file), 'utf8').match(/sourceMappingURL=(.+)$/)?.[1];
    if (!map || !existsSync(beside(map))) return [`the map of ${file}`];
    const sources: string[] = JSON.parse(readFileSync(beside(map), 'utf8')).sources.map(beside);
    return sources.filter((source) => !source.startsWith(folder) || !existsSync(source));
  });
  expect(lost).toEqual([]);
}
