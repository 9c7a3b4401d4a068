import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';

export interface Table {
  /** The file that holds it, for errors. */
  page: string;
  /** The heading or paragraph just above it. */
  caption: string;
  header: string[];
  rows: string[][];
}

/** What one benchmark has published. Whatever is asked of it and missing throws, and so fails the build. */
export interface Results {
  tables(title: RegExp): Table[];
  line(pattern: RegExp): RegExpExecArray;
}

export type Open = (page: string) => Results;

const fileOf = (page: string): string => (page === 'laps' ? 'laps.csv' : `${page}.md`);

export const pathOf = (page: string): string =>
  fileURLToPath(new URL(`../../figures/${fileOf(page)}`, import.meta.url));

function missing(page: string, what: string): never {
  throw new Error(
    `docs/figures/${fileOf(page)} has no ${what}, which a chart draws on. ` +
      'Run its benchmark again, or change the chart in docs/.vitepress/figures.',
  );
}

const cellsOf = (line: string): string[] =>
  line
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell) => cell.trim().replace(/\\(.)/g, '$1'));

/** A table's title is its first header cell, or its caption. */
function resultsOf(page: string, tables: Table[], text: string): Results {
  return {
    tables(title): Table[] {
      const found = tables.filter(({ caption, header }) => title.test(header[0]) || title.test(caption));
      return found.length > 0 ? found : missing(page, `table like ${title}`);
    },
    line: (pattern) => pattern.exec(text) ?? missing(page, `line like ${pattern}`),
  };
}

/** Gives each case the shape of a table of matches: a row for each library, and a column for each latency. */
function parseLaps(csv: string): Results {
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  const tables = [...new Set(data.map((line) => line.case))].map((title): Table => {
    const lines = data.filter((line) => line.case === title);
    const columns = new Set(lines.map((line) => `${line.latency_ms} ms`));
    const rows = [...new Set(lines.map((line) => line.library))].map((library) => [
      library,
      ...lines.filter((line) => line.library === library).map((line) => `${line.error_m} / ${line.roughness}`),
    ]);
    return { page: 'laps', caption: '', header: [title, ...columns], rows };
  });
  return resultsOf('laps', tables, csv);
}

export function parseResults(page: string, markdown: string): Results {
  if (page === 'laps') return parseLaps(markdown);
  const blocks = markdown
    .replace(/\*\*|`|^#+ |\r/gm, '')
    .split(/\n{2,}/)
    .map((block) => block.trim());
  const tables = blocks.flatMap((block, index) => {
    if (!block.startsWith('|')) return [];
    const [header, , ...rows] = block.split('\n').map(cellsOf);
    return { page, caption: blocks[index - 1] ?? '', header, rows };
  });
  return resultsOf(page, tables, blocks.join('\n'));
}

export const readResults: Open = (page) => parseResults(page, readFileSync(pathOf(page), 'utf8'));

export const rowOf = ({ page, header, rows }: Table, name: string): string[] =>
  rows.find((row) => row[0] === name) ?? missing(page, `row "${name}" in the table "${header[0]}"`);

export function cellOf({ page, header }: Table, row: string[], column: string): string {
  return row[header.indexOf(column)] ?? missing(page, `column "${column}" in the table "${header[0]}"`);
}

/** A cell's figure, or with `place` 1 the one in its brackets. */
export function numberOf(table: Table, row: string[], column: string, place = 0): number {
  const digits = cellOf(table, row, column).match(/-?\d[\d,]*(\.\d+)?(e[+-]?\d+)?/g)?.[place];
  if (digits === undefined) missing(table.page, `number for "${row[0]}" at "${column}" in "${table.header[0]}"`);
  return Number(digits.replaceAll(',', ''));
}
