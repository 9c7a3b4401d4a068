import type { MarkdownRenderer } from 'vitepress';

type Token = ReturnType<MarkdownRenderer['parse']>[number];

interface Cell {
  tag: Token;
  text: string;
  codeSpans: number;
}

/** In px, and generous: a guess that is too low leaves a table scrolling sideways. */
const CHARACTER_WIDTH = 8;
const CELL_PADDING = 22;
const CODE_PADDING = 12;
/** Any narrower, and a column of sentences has a word a line. */
const PROSE_WIDTH = 120;
/** In characters. A stacked table lines up such values on the right, and lets longer ones run on from their labels. */
const LONGEST_VALUE = 30;

const isProse = (text: string): boolean => text.split(' ').length > 8;

function cellOf(tag: Token, parts: Token[]): Cell {
  const text = parts.map(({ type, content }) => (type === 'html_inline' ? ' ' : content)).join('');
  return { tag, text, codeSpans: parts.filter(({ type }) => type === 'code_inline').length };
}

function leastWidthOf({ text, codeSpans }: Cell): number {
  const longestWord = Math.max(...text.split(' ').map((word) => word.length));
  // A type such as `Model<State>` is several spans with no space between.
  const wordWidth = CHARACTER_WIDTH * longestWord + CODE_PADDING * Math.min(codeSpans, 3);
  return CELL_PADDING + Math.max(wordWidth, isProse(text) ? PROSE_WIDTH : 0);
}

/** The rows of the table that opens at `start`, with its head first. */
function rowsOf(tokens: Token[], start: number): Cell[][] {
  const rows: Cell[][] = [];
  for (let i = start; tokens[i].type !== 'table_close'; i++) {
    if (tokens[i].type === 'tr_open') rows.push([]);
    if (tokens[i].type === 'inline') rows.at(-1)?.push(cellOf(tokens[i - 1], tokens[i].children ?? []));
  }
  return rows;
}

/** Labels each cell with its column, and tells the width that the table needs. Below that, `tables.css` stacks it. */
export function fitTables(markdown: MarkdownRenderer): void {
  const { table_open: open } = markdown.renderer.rules;
  markdown.renderer.rules.table_open = (tokens, start, ...others): string => {
    const [head, ...body] = rowsOf(tokens, start);
    let needed = 0;
    for (const [column, title] of head.entries()) {
      const cells = body.map((row) => row[column]);
      const isShort = cells.every(({ text }) => text.length <= LONGEST_VALUE);
      for (const { tag } of cells) {
        tag.attrSet('data-label', title.text);
        if (isShort) tag.attrJoin('class', 'short');
      }
      needed += Math.max(...[title, ...cells].map(leastWidthOf));
    }
    return `<div class="table-fit" style="--needed: ${needed}px">${open?.(tokens, start, ...others) ?? '<table>'}`;
  };
  markdown.renderer.rules.table_close = (): string => '</table></div>\n';
}
