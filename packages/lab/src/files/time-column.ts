import { faultIn, quote, type ReadOptions, type Source } from './source.js';
import type { Cells } from './table.js';
import { readTime, type WrittenTime } from './times.js';

export interface TimeColumn<Field extends string> {
  /** The time of a row, given that of its entity's row before. */
  read(cells: Cells<Field>, last: number | undefined): number;
  /** `'ms'` once it has read dates or clock times, and undefined for plain numbers. */
  unit?: 'ms';
  firstLine: number;
}

/** A clock has gone round if that leaves a step of at most this share of its period. */
const LONGEST_WRAP = 1 / 60;

/** Reads the times of a table in order. They must all be of one kind: numbers, dates or clock times. */
export function createTimeColumn<Field extends string>(
  source: Source,
  field: Field,
  { onNote }: ReadOptions,
): TimeColumn<Field> {
  let first: WrittenTime | undefined;
  let previous: { ms: number; day: string | undefined } | undefined;
  const noted = new Set<string>();

  function noteOnce(text: string): void {
    if (!noted.has(text)) onNote?.(`${source.name}: ${text}`);
    noted.add(text);
  }

  /** A time of day starts again at midnight, and a spreadsheet's `mm:ss.0` on the hour. */
  function unwrap({ ms, period }: WrittenTime, last: number | undefined): number {
    if (!period || last === undefined) return ms;
    const turns = Math.round((last - ms) / period);
    if (turns <= 0 || Math.abs(ms + turns * period - last) > LONGEST_WRAP * period) return ms;
    noteOnce('its clock starts again from 0, which was taken for midnight or a new hour');
    return ms + turns * period;
  }

  const column: TimeColumn<Field> = {
    firstLine: 0,
    read(cells: Cells<Field>, last: number | undefined): number {
      const { line } = cells;
      const text = cells.text(field);
      const time = readTime(text);
      if (column.firstLine === 0) [first, column.firstLine, column.unit] = [time, line, time && 'ms'];
      if (time?.kind !== first?.kind) {
        throw faultIn(source, `time is ${quote(text)}, unlike that on line ${column.firstLine}`, line);
      }
      if (!time) return cells.number(field);
      if (time.guess && line === column.firstLine) noteOnce(`took times like ${quote(text)} for ${time.guess}`);
      const ms = unwrap(time, last ?? previous?.ms);
      const hasWrapped =
        previous && Math.floor(ms / (time.period ?? 1)) !== Math.floor(previous.ms / (time.period ?? 1));
      if (previous && time.day !== previous.day && !hasWrapped) {
        throw faultIn(source, `${quote(text)} could have its day or its month first. Write dates as 2026-03-01`, line);
      }
      previous = { ms, day: time.day };
      return ms;
    },
  };
  return column;
}
