import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { pathOf } from '../entry-points.mjs';

/** @type {(folder: string) => string[]} */
function checkFolder(folder) {
  const path = pathOf(`../../${folder}`);
  const children = readdirSync(path, { withFileTypes: true });
  const names = ['index.ts', `${basename(folder)}.ts`, 'main.ts'];
  const hasOverview = children.some(
    ({ name }) => names.includes(name) && /^(#!.*\n)?\/\/ /.test(readFileSync(`${path}/${name}`, 'utf8')),
  );
  return [
    ...(hasOverview
      ? []
      : [`${folder} has no overview: open its index.ts, or the file named after it, with a // comment`]),
    ...children.filter((child) => child.isDirectory()).flatMap(({ name }) => checkFolder(`${folder}/${name}`)),
  ];
}

/**
 * Names a package's source folders whose entry file does not open with a comment. The entry file is `index.ts`,
 * `main.ts`, or named after the folder.
 * @type {(name: string) => string[]}
 */
export const checkOverviews = (name) => checkFolder(`packages/${name}/src`);
