import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { MarkdownRenderer } from 'vitepress';
import { sourceUrl } from './repository.js';

type Token = ReturnType<MarkdownRenderer['parse']>[number];

const ROOT = new URL('../../', import.meta.url);

/** The path from the repository's root to which a page's link leads, if it leaves the site. */
function sourcePathOf(href: string, page: string): string | undefined {
  if (!href.startsWith('../')) return undefined;
  const path = posix.join('docs', posix.dirname(page), href);
  if (path.startsWith('docs/')) return undefined;
  if (!existsSync(new URL(path, ROOT))) throw new Error(`${page} links to ${href}, but there is no such file.`);
  return path;
}

function rewriteLinks(tokens: Token[], page: string, repository: string | undefined): void {
  for (const [index, token] of tokens.entries()) {
    const path = token.type === 'link_open' && sourcePathOf(token.attrGet('href') ?? '', page);
    if (!path) continue;
    if (repository) {
      token.attrSet('href', sourceUrl(repository, path));
      continue;
    }
    const close = tokens.slice(index).find(({ type }) => type === 'link_close');
    for (const tag of [token, close]) Object.assign(tag ?? {}, { type: 'text', content: '' });
  }
}

/**
 * Pages link to source files by relative paths, which work on GitHub. On the site those lead to the repository, or are
 * plain text while it has no address. The address also takes the place of `REPOSITORY_URL` in code.
 */
export function linkToRepository(markdown: MarkdownRenderer, repository: string | undefined): void {
  markdown.core.ruler.push('repository', ({ tokens, env }) => {
    for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
      if (token.children && env.relativePath) rewriteLinks(token.children, env.relativePath, repository);
      if (repository && token.tag === 'code') token.content = token.content.replaceAll('REPOSITORY_URL', repository);
    }
  });
}
