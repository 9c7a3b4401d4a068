/** A time that is not written as one number. */
export interface WrittenTime {
  /** Times of two kinds cannot be compared. */
  kind: 'date' | 'clock';
  ms: number;
  /** The ms after which a clock with only these fields shows 0 again. */
  period?: number;
  /** What had to be assumed. */
  guess?: string;
  /** A date that could have its day or its month first. It is not counted in `ms`. */
  day?: string;
}

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** `1:02:03.5` or `02:03.5`, perhaps with AM or PM. */
const CLOCK = /^(?:(\d+):)?(\d+):([0-5]?\d)(?:[.,](\d+))?(?:\s?([AP])M)?$/i;
/** Days before a clock, as pandas (`0 days 00:00:01`), Python (`1 day, 0:00:01`) and .NET (`1.00:00:01`) write them. */
const DAYS = /^(?:(-?\d+) days?(?:,? \+?|$)|(\d+)\.(?=\d\d:\d\d:))(.*)$/;
const ISO_DURATION = /^P(?:(\d+)D)?T(?=\d)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:[.,]\d+)?)S)?$/;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:T|,? )(\d.*?) ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?$/i;
const YEAR_LAST = /^(\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}),? (.+)$/;

function readClock(text: string): WrittenTime | undefined {
  const [, hours, minutes, seconds, fraction, half] = CLOCK.exec(text) ?? [];
  if (!seconds || (hours ? Number(minutes) >= 60 : half)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours ?? 0);
  const ms = hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * 1000 + Number(`0.${fraction ?? 0}e3`);
  const guess = hours || fraction ? undefined : 'minutes and seconds';
  return { kind: 'clock', ms, period: hours ? DAY : HOUR, guess };
}

/** A time of day needs its seconds: without them, `10:30` is no time that a row could be told apart by. */
function readTimeOfDay(text: string): WrittenTime | undefined {
  const clock = readClock(text);
  return clock?.period === DAY ? clock : undefined;
}

function readDuration(text: string): WrittenTime | undefined {
  const [iso, ...parts] = ISO_DURATION.exec(text) ?? [];
  if (iso) {
    const [days, hours, minutes, seconds] = parts.map((part) => Number(part?.replace(',', '.') ?? 0));
    return { kind: 'clock', ms: days * DAY + hours * HOUR + minutes * MINUTE + seconds * 1000 };
  }
  const [, named, dotted, rest] = DAYS.exec(text) ?? [];
  const isNegative = rest === undefined && text.startsWith('-');
  const clock = rest === undefined ? readClock(text.slice(Number(isNegative))) : readTimeOfDay(rest || '0:0:0');
  if (!clock || (rest === undefined && !isNegative)) return clock;
  return { kind: 'clock', ms: isNegative ? -clock.ms : Number(named ?? dotted) * DAY + clock.ms, guess: clock.guess };
}

/** With no zone, a date is taken for UTC, so that the result is the same on every computer. */
function readDate(text: string): WrittenTime | undefined {
  const [, year, month, day, time = '', zoneHours = '+00', zoneMinutes = '00'] = YEAR_FIRST.exec(text) ?? [];
  const clock = readTimeOfDay(time);
  if (clock) {
    const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    const midnight = Date.parse(`${date}T00:00${zoneHours}:${zoneMinutes}`);
    return Number.isNaN(midnight) ? undefined : { kind: 'date', ms: midnight + clock.ms };
  }
  const [, localDay, localTime = ''] = YEAR_LAST.exec(text) ?? [];
  const local = readTimeOfDay(localTime);
  return local && { ...local, day: localDay, guess: 'times of day, without their dates' };
}

/** Reads a date with a time, a time of day or a duration. Undefined for anything else, a plain number included. */
export const readTime = (cell: string): WrittenTime | undefined =>
  cell.length < 60 && /[:Pd]/.test(cell) ? (readDate(cell) ?? readDuration(cell)) : undefined;

export const isTime = (cell: string): boolean => readTime(cell) !== undefined;
