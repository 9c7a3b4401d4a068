import { demand, isNumber } from './check.js';

/** In characters. A full route memory of the default size saves to about 8 million. */
const LONGEST_TEXT = 2 ** 28;

/** Saved data as it is, or parsed from its JSON text. */
export function parseSaved(name: string, source: unknown): unknown {
  if (typeof source !== 'string') return source;
  demand(source.length <= LONGEST_TEXT, `the length of ${name}`, `${LONGEST_TEXT} characters at most`, source.length);
  try {
    return JSON.parse(source.trim());
  } catch (cause) {
    throw new TypeError(`Ghostline: the ${name} are not JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Throws unless each row is `width` finite numbers, of which the first is a time that rises. */
export function checkRows(rows: number[][], width: number, noun: string, owner: string): void {
  for (const [i, row] of rows.entries()) {
    const refuse = (part: string, takes: string, value: unknown): void =>
      demand(false, `${part}${noun} ${i} of ${owner}`, takes, value);
    if (!Array.isArray(row)) refuse('', `an array of ${width} numbers`, row);
    if (row.length !== width) refuse('the length of ', `${width}`, row.length);
    const bad = row.findIndex((value) => !isNumber(value));
    if (bad >= 0) refuse(`value ${bad} of `, 'a finite number', row[bad]);
    // Counted from the first, as they are saved again: a wild first time would make the others equal.
    const [start, time] = [rows[0][0], row[0]];
    if (i > 0 && !(isNumber(time - start) && time - start > rows[i - 1][0] - start)) {
      refuse('the time of ', `later than the ${noun} before, counting from ${start}`, time);
    }
  }
}
