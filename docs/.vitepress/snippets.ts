import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformerTwoslash } from '@shikijs/vitepress-twoslash';
import ts from 'typescript';
import type { MarkdownOptions, MarkdownRenderer } from 'vitepress';

// No slash at the end: with one, Twoslash matches no error to its file, and passes everything.
const CONTEXTS = fileURLToPath(new URL('snippets', import.meta.url));

let failures = 0;

// VitePress has an older Shiki, whose transformers have the same shape under other type names.
export const snippetChecker = transformerTwoslash({
  twoslashOptions: { vfsRoot: CONTEXTS, compilerOptions: { strict: true, types: [], jsx: ts.JsxEmit.ReactJSX } },
  onTwoslashError(error, code): string {
    failures++;
    console.error(`\nA snippet does not compile:\n${code}\n${(error as Error).message}`);
    return code;
  },
}) as unknown as NonNullable<MarkdownOptions['codeTransformers']>[number];

/** Run once all pages are built, so that one build lists every faulty snippet. */
export function failOnSnippetErrors(): void {
  if (failures === 0) return;
  throw new Error(`${failures} snippets do not compile. Declare the names that they take for granted in ${CONTEXTS}`);
}

/**
 * A snippet may use the names in `snippets/game.d.ts`, and in the file there that is named after its page.
 * Quick starts get neither: they must compile as they stand.
 */
function withContext(code: string, page: string): string {
  const files = page.startsWith('start/') ? [] : ['game.d.ts', `${basename(page, '.md')}.d.ts`];
  const references = files
    .filter((file) => existsSync(join(CONTEXTS, file)))
    .map((file) => `/// <reference path="./${file}" />\n`);
  const isInScene = page.endsWith('phaser.md') && !/^import /m.test(code);
  const [open, close] = isInScene ? ['function create(this: Phaser.Scene) {\n', '// ---cut-after---\n}'] : ['', ''];
  return `${references.join('')}export {}; // ${page}\n${open}// ---cut---\n${code}${close}`;
}

/** Has every `ts` block of the manual type-checked against the built packages. */
export function addSnippetContext(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push('snippet-context', ({ tokens, env }) => {
    const page: string | undefined = env.relativePath;
    if (!page || env.isForSearch || page.startsWith('api/')) return;
    for (const [index, token] of tokens.entries()) {
      if (token.type !== 'fence' || !/^tsx?\b/.test(token.info)) continue;
      // An excerpt is type-checked by its own workspace, and a test keeps it the same as its source.
      if (tokens[index - 1]?.content.startsWith('<!-- source:')) continue;
      token.info += ' twoslash';
      token.content = withContext(token.content, page);
    }
  });
}
