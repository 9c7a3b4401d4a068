import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const folder = new URL('..', import.meta.url);

/** The pages that are written, and not the API reference, which is generated. */
export const manualPages = execFileSync('git', ['ls-files', '*.md'], { cwd: folder, encoding: 'utf8' })
  .trim()
  .split('\n')
  .map((path) => ({ path, text: readFileSync(new URL(path, folder), 'utf8') }));
