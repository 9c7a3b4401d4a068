import type { LinkTrace } from '../link/index.js';
import { betweenNeighbours, quantile, smallest } from '../maths.js';
import { TIME_NAMES } from './columns.js';
import type { Layout } from './header.js';
import { parseNumber } from './numbers.js';
import { forEachRow } from './rows.js';
import { countLines, faultIn, openSource, quote, type ReadOptions, type Source } from './source.js';
import { readTable } from './table.js';
import { createTimeColumn } from './time-column.js';
import { msPerUnit } from './time-unit.js';

const LAYOUT: Layout<'sent' | 'rtt'> = {
  names: { sent: ['sent', 'sentms', 'sentat', ...TIME_NAMES], rtt: ['rtt', 'rttms', 'roundtrip', 'ping'] },
  suffices: (has) => has('sent') && has('rtt'),
  example: 'sent_ms,rtt_ms',
};

/** Twenty minutes of 100 Mbit/s. */
const MOST_DELIVERIES = 10_000_000;

function addTime(source: Source, times: number[], time: number, line: number): void {
  const last = times.at(-1) ?? 0;
  if (time < last) throw faultIn(source, `time goes back from ${last} to ${time}`, line);
  times.push(time);
}

function readDeliveries(source: Source): LinkTrace {
  countLines(source, MOST_DELIVERIES);
  const times: number[] = [];
  forEachRow(source, ';', ({ cells, line, isComment }) => {
    if (isComment) return false;
    const time = parseNumber(cells[0], 'point');
    if (!Number.isNaN(time)) addTime(source, times, time, line);
    else if (times.length > 0) throw faultIn(source, `${quote(cells[0])} is not a number of ms`, line);
    else if (/^(rtt|ping|sent)/i.test(cells[0])) throw faultIn(source, `needs two columns, ${LAYOUT.example}`, line);
    return false;
  });
  return { kind: 'deliveries', times };
}

function readRoundTrips(source: Source, options: ReadOptions): LinkTrace {
  const table = readTable(source, LAYOUT, options);
  const [sent, roundTrips]: number[][] = [[], []];
  const clock = createTimeColumn<'sent' | 'rtt'>(source, 'sent', options);
  table.forEach((cells) => {
    addTime(source, sent, clock.read(cells, sent.at(-1)), cells.line);
    if (cells.number('rtt') < 0) throw faultIn(source, 'the round trip is negative', cells.line);
    roundTrips.push(cells.number('rtt'));
  });
  if (sent.length < 2) throw faultIn(source, 'holds fewer than two round trips');
  const line = clock.firstLine;
  const step = quantile(
    betweenNeighbours(sent, (a, b) => b - a),
    0.5,
  );
  const sentScale = msPerUnit(source, { stated: clock.unit ?? table.unitOf('sent'), step, line }, options);
  // With no unit, round trips are in ms, as every ping tool prints them, unless they are too small for that.
  const stated = table.unitOf('rtt') ?? (quantile(roundTrips, 0.5) < 1 ? 's' : 'ms');
  if (!table.unitOf('rtt') && stated === 's') options.onNote?.(`${source.name}: took the round trips for seconds`);
  const scale = msPerUnit(source, { stated, step, line }, options);
  // A round trip does not tell which way it was held up. All of the wait goes to this way, so a lag spike keeps its length.
  const wayBack = smallest(roundTrips) / 2;
  return {
    kind: 'delays',
    times: sent.map((time) => (time - sent[0]) * sentScale),
    delays: roundTrips.map((roundTrip) => (roundTrip - wayBack) * scale),
  };
}

/**
 * Reads a Mahimahi trace (one time a line), or a CSV of round trips, for a link's `trace` setting.
 *
 * @example
 * const link = createLink({ trace: loadTrace('pings.csv') });
 */
export function loadTrace(path: string, options: ReadOptions = {}): LinkTrace {
  const source = openSource(path);
  const lines = source.text
    .slice(0, 65_536)
    .split('\n')
    .filter((line) => /^\W*\d/.test(line));
  const hasOneColumn = lines.filter((line) => /^[ \t"]*\d+(\.\d+)?[\s";]*$/.test(line)).length > lines.length / 2;
  const trace = hasOneColumn ? readDeliveries(source) : readRoundTrips(source, options);
  if (!trace.times.at(-1)) throw faultIn(source, 'the trace lasts no time: its last time must be above its start');
  return trace;
}
