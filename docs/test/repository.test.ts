import { createMarkdownRenderer, disposeMdItInstance } from 'vitepress';
import { expect, it } from 'vitest';
import { readRepositoryUrl } from '../.vitepress/repository.js';
import { linkToRepository } from '../.vitepress/source-links.js';

const ADDRESS = 'https://example.com/team/game';

it('takes the address from package.json, then from the environment, and makes none up', () => {
  const env = { REPOSITORY_URL: 'https://example.com/fork' };
  expect(readRepositoryUrl({ repository: { url: `git+${ADDRESS}.git` } }, env)).toBe(ADDRESS);
  expect(readRepositoryUrl({ repository: `${ADDRESS}/` }, env)).toBe(ADDRESS);
  expect(readRepositoryUrl({}, env)).toBe(env.REPOSITORY_URL);
  expect(readRepositoryUrl({}, { REPOSITORY_URL: '' })).toBeUndefined();
});

it('names the setting that holds an address that a browser cannot open', () => {
  expect(() => readRepositoryUrl({ repository: 'team/game' }, {})).toThrow(/package\.json must be .* "team\/game"/);
  expect(() => readRepositoryUrl({}, { REPOSITORY_URL: 'ssh://example.com/a' })).toThrow('REPOSITORY_URL must be');
});

async function render(text, repository) {
  // VitePress keeps its first renderer.
  disposeMdItInstance();
  const markdown = await createMarkdownRenderer('.', {
    highlight: (code) => code,
    config: (markdown) => linkToRepository(markdown, repository),
  });
  return markdown.render(text, { relativePath: 'guide/page.md' });
}

const PAGE = `[The core](../../packages/core/src/index.ts#L3) and [a page](../start/install.md).

\`\`\`sh
npm install git+REPOSITORY_URL
\`\`\``;

it('leads links to source files, and the install command, to the repository', async () => {
  const html = await render(PAGE, ADDRESS);
  expect(html).toContain(`href="${ADDRESS}/blob/HEAD/packages/core/src/index.ts#L3"`);
  expect(html).toContain('start/install.html"');
  expect(html).toContain(`npm install git+${ADDRESS}`);
});

it('leaves them as plain text while there is no address', async () => {
  const html = await render(PAGE, undefined);
  expect(html).toContain('<p>The core and <a href=');
  expect(html).toContain('git+REPOSITORY_URL');
});

it('refuses a link to a file that is not there', async () => {
  await expect(render('[Gone](../../packages/gone.ts)', undefined)).rejects.toThrow('guide/page.md links to');
});
