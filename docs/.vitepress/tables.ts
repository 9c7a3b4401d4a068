import type { MarkdownRenderer } from 'vitepress';

type Token = ReturnType<MarkdownRenderer['parse']>[number];

interface Cell {
  tag: Token;
  text: string;
}

/** In px, and generous: a guess that is too low leaves a table scrolling sideways. */
const CHARACTER_WIDTH = 8;
const CELL_PADDING = 22;
/** Any narrower, and a column of sentences has a word a line. */
const PROSE_WIDTH = 120;

const isProse = (text: string): boolean => text.split(' ').length > 8;

function textOf({ children }: Token): string {
  return (children ?? []).map(({ type, content }) => (type === 'html_inline' ? ' ' : content)).join('');
}

function leastWidthOf({ text }: Cell): number {
  const longestWord = Math.max(...text.split(' ').map((word) => word.length));
  return CELL_PADDING + Math.max(CHARACTER_WIDTH * longestWord, isProse(text) ? PROSE_WIDTH : 0);
}

/** The rows of the table that opens at `start`, with its head first. */
function rowsOf(tokens: Token[], start: number): Cell[][] {
  const rows: Cell[][] = [];
  for (let i = start; tokens[i].type !== 'table_close'; i++) {
    if (tokens[i].type === 'tr_open') rows.push([]);
    if (tokens[i].type === 'inline') rows.at(-1)?.push({ tag: tokens[i - 1], text: textOf(tokens[i]) });
  }
  return rows;
}

/** Labels each cell with its column, and tells the width that the table needs. Below that, `tables.css` stacks it. */
export function fitTables(markdown: MarkdownRenderer): void {
  const { table_open: open } = markdown.renderer.rules;
  markdown.renderer.rules.table_open = (tokens, start, ...others): string => {
    const [head, ...body] = rowsOf(tokens, start);
    for (const row of body) {
      for (const [column, { tag, text }] of row.entries()) {
        tag.attrSet('data-label', head[column].text);
        if (text.length > 30) tag.attrJoin('class', 'long');
      }
    }
    const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => leastWidthOf(row[column]))));
    const needed = widths.reduce((sum, width) => sum + width);
    return `<div class="table-fit" style="--needed: ${needed}px">${open?.(tokens, start, ...others) ?? '<table>'}`;
  };
  markdown.renderer.rules.table_close = (): string => '</table></div>\n';
}
