import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { manualPages } from './pages.js';

const EXCERPT = /<!-- source: (\S+) -->\s+```\w+\n(.*?)```/gs;
const unindented = (code) => code.replace(/^ +/gm, '');

const excerpts = manualPages.flatMap(({ path, text }) =>
  [...text.matchAll(EXCERPT)].map(([, source, code]) => ({ path, source, code })),
);

it.for(excerpts)('$path shows the code that $source has', ({ source, code }) => {
  expect(unindented(readFileSync(new URL(`../../${source}`, import.meta.url), 'utf8'))).toContain(unindented(code));
});

it('no page includes a file, which GitHub would not show', () => {
  expect(manualPages.filter(({ text }) => /^<<<|@include/m.test(text)).map(({ path }) => path)).toEqual([]);
});
