import { findHeader, type Layout } from './header.js';
import { type DecimalMark, isNumeric, markOf, parseNumber } from './numbers.js';
import { findSeparator, forEachRow, type Row, widthOf } from './rows.js';
import { countLines, faultIn, quote, quoteAll, type ReadOptions, type Source } from './source.js';

export interface Table<Field extends string> {
  has(field: Field): boolean;
  /** As the header gives it, such as `'ms'` for `time (ms)`. */
  unitOf(field: Field): string | undefined;
  /** Visits each row of data, and then notes the columns that were not read. */
  forEach(visit: (cells: Cells<Field>) => void): void;
}

export interface Cells<Field extends string> {
  line: number;
  /** Empty if there is no such column. */
  text(field: Field): string;
  /** Throws unless the cell holds one. */
  number(field: Field): number;
}

/** More rows than this would not fit in Node's default memory. */
const MOST_LINES = 2_000_000;
const LINES_PER_REPORT = 50_000;
export const UNUSED_COLUMNS = 'did not use the columns';

/** Reads delimited text as people save it. */
export function readTable<Field extends string>(
  source: Source,
  layout: Layout<Field>,
  options: ReadOptions,
): Table<Field> {
  const lines = countLines(source, MOST_LINES);
  const separator = findSeparator(source);
  const header = findHeader(source, separator, layout, options.columns);
  const { columns } = header;
  const numeric = [...columns].filter(([field]) => !layout.texts?.includes(field)).map(([, { index }]) => index);
  const isBody = ({ line, isComment }: Row): boolean => line > header.line && !isComment;

  function findMark(): DecimalMark {
    let proven: DecimalMark | undefined;
    let ambiguous: { cell: string; line: number } | undefined;
    forEachRow(source, separator, (row) => {
      for (const cell of isBody(row) ? numeric.map((index) => row.cells[index] ?? '') : []) {
        const mark = markOf(cell);
        if (mark !== 'either') proven ??= mark;
        // A point groups thousands only where the separator leaves the comma free for decimals.
        else if (cell.includes(',') || separator === ';') ambiguous ??= { cell, line: row.line };
      }
      return proven !== undefined;
    });
    if (proven || !ambiguous) return proven ?? 'point';
    const cause = `${quote(ambiguous.cell)} could hold decimals or thousands. Pass --decimal comma or --decimal point`;
    throw faultIn(source, cause, ambiguous.line);
  }
  const mark = options.decimal ?? findMark();

  function cellsOf({ line, cells }: Row): Cells<Field> {
    const text = (field: Field): string => cells[columns.get(field)?.index ?? -1] ?? '';
    function number(field: Field): number {
      const cell = text(field);
      const value = parseNumber(cell, mark);
      if (!Number.isNaN(value)) return value;
      const kind = isNumeric(cell) ? `a number with a decimal ${mark}, like the others (see --decimal)` : 'a number';
      throw faultIn(source, `${field} is ${cell ? `${quote(cell)}, not ${kind}` : 'missing'}`, line);
    }
    return { line, text, number };
  }

  function forEach(visit: (cells: Cells<Field>) => void): void {
    forEachRow(source, separator, (row) => {
      if (row.line % LINES_PER_REPORT === 0) options.onProgress?.(row.line, lines);
      if (!isBody(row)) return false;
      const { cells, line } = row;
      if (!cells.some(isNumeric) && (widthOf(cells) === 1 || numeric.every((i) => cells[i] === header.cells[i]))) {
        options.onNote?.(`${source.name}, line ${line}: skipped ${quote(cells.join(','))}, which holds no data`);
      } else if (widthOf(cells) > header.cells.length) {
        const cause = `has ${widthOf(cells)} cells for ${header.cells.length} columns`;
        throw faultIn(source, `${cause}. With decimal commas, save with semicolons between the cells`, line);
      } else visit(cellsOf(row));
      return false;
    });
    if (lines >= LINES_PER_REPORT) options.onProgress?.(lines, lines);
    const used = [...columns.values()].map(({ index }) => index);
    const unused = header.cells.filter((heading, index) => !used.includes(index) && !/^-?$/.test(heading));
    if (unused.length > 0) options.onNote?.(`${source.name}: ${UNUSED_COLUMNS} ${quoteAll(unused)}`);
  }

  return { has: (field) => columns.has(field), unitOf: (field) => columns.get(field)?.unit, forEach };
}
