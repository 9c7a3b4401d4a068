import type { MarkdownRenderer } from 'vitepress';
import { CHARTS } from './charts.js';
import { pathOf, readResults } from './results.js';

/** Draws each `<!-- figure: name -->` from the tables that the benchmarks wrote, so that no chart can go stale. */
export function drawFigures(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push('figures', ({ tokens, env }) => {
    if (env.isForSearch) return;
    for (const token of tokens) {
      const name = token.type === 'html_block' && /^<!-- figure: (.*) -->/.exec(token.content)?.[1];
      if (!name) continue;
      if (!Object.hasOwn(CHARTS, name)) {
        throw new Error(`There is no figure "${name}". There are: ${Object.keys(CHARTS).join(', ')}.`);
      }
      const html = CHARTS[name]((page) => {
        // The development server then draws again when that page changes.
        env.includes?.push(pathOf(page));
        return readResults(page);
      });
      token.content = `<div v-pre>${html}</div>\n`;
    }
  });
}
