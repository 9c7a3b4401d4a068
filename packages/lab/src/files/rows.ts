import Papa from 'papaparse';
import { sum } from '../maths.js';
import { isNumeric } from './numbers.js';
import { faultIn, type Source } from './source.js';
import { isTime } from './times.js';

export interface Row {
  /** Counted from 1. */
  line: number;
  /** Trimmed, and without a comment's mark. */
  cells: string[];
  isComment: boolean;
}

/** The number of cells, less empty ones at the end. */
export const widthOf = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

export const isValue = (cell: string): boolean => isNumeric(cell) || isTime(cell);

const SEPARATORS = ['\t', ';', '|', ',', ' '];
/** A spreadsheet's `#REF!` and a car's `#7` are cells, and skipping their rows would lose data unseen. */
const COMMENT = /^(?!#([A-Z/0]+[!?]|N\/A|\d+)$)(#+|\/\/|%(?=\s))\s*/;
const SAMPLED_CHARACTERS = 65_536;

/** Calls `visit` with each row that is not blank, until it returns true. */
export function forEachRow(source: Source, separator: string, visit: (row: Row) => boolean | undefined): void {
  // Quotes in a comment are prose, and must not open a field.
  let text = source.text.replace(/^(#|\/\/).*"/gm, (comment) => comment.replaceAll('"', ''));
  if (separator === ' ') text = text.replace(/[ \t]{2,}|\t/g, ' ').replace(/^ | $/gm, '');
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    // The fast mode holds every line at once.
    fastMode: false,
    step({ data, errors }, parser): void {
      if (errors.some(({ code }) => code === 'MissingQuotes')) throw faultIn(source, 'a quote is never closed', line);
      const cells = data.map((cell) => cell.trim());
      const isComment = COMMENT.test(cells[0]);
      if (isComment) cells[0] = cells[0].replace(COMMENT, '');
      if (isComment && separator === ' ' && cells[0] === '') cells.shift();
      if (cells.some(Boolean) && visit({ line, cells, isComment })) parser.abort();
      for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      line++;
    },
  });
}

/** The separator that cuts the start of the file most cleanly into numbers. Counting marks would trip on decimal commas. */
export function findSeparator({ text }: Source): string {
  const lines = text.slice(0, SAMPLED_CHARACTERS).split('\n');
  const start = lines.filter((line) => !COMMENT.test(line)).join('\n');
  const scores = SEPARATORS.map((delimiter) =>
    sum(
      Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: 200 }).data.map((row) => {
        const cells = row.map((cell) => cell.trim()).filter(Boolean);
        const numbers = cells.filter(isValue).length;
        return numbers >= 2 ? numbers / cells.length : 0;
      }),
    ),
  );
  const best = Math.max(...scores);
  // Text columns lower every score, so a tab or a semicolon wins whenever it comes near.
  return best > 0 ? SEPARATORS[scores.findIndex((score) => score >= 0.75 * best)] : ',';
}
