import Papa from 'papaparse';
import { toTable } from '../page.js';
import { figure } from '../papers/pooling.js';
import { HEADING_LATENCIES, type HeadingRow } from './heading.js';
import { MEASURES, type Row, type Scores, type Table } from './table.js';

const columnsOf = (latencies: readonly number[]): string[] => latencies.map((latency) => `${latency} ms`);
const isRival = ({ name }: Row): boolean => !name.startsWith('Ghostline');

function describeChoices({ name, chosen = [] }: Row, latencies: readonly number[]): string {
  const choices = [...new Set(chosen)].map((setup) => {
    const where = latencies.filter((_, i) => chosen[i] === setup);
    return where.length === latencies.length ? setup : `${setup} (at ${where.join(', ')} ms)`;
  });
  return `${name}: ${choices.join('; ')}.`;
}

/** The table, in which a rival's number that beats Ghostline's is bold, and what its tuned rows chose. */
export function toMarkdown({ title, latencies, rows }: Table): string {
  const cell = (row: Row, i: number): string =>
    MEASURES.map((key) => {
      const value = row.scores[i][key];
      return isRival(row) && value < rows[0].scores[i][key] ? `**${figure(value)}**` : figure(value);
    }).join(' / ');
  const lines = rows.map((row) => [row.name, ...latencies.map((_, i) => cell(row, i))]);
  const choices = rows.filter(({ chosen }) => chosen).map((row) => describeChoices(row, latencies));
  return [toTable([[title, ...columnsOf(latencies)], ...lines]), ...choices].join('\n\n');
}

/** A row for each library at each latency. */
export function toCsv(tables: readonly Table[]): string {
  const data = tables.flatMap(({ title, latencies, rows }) =>
    rows.flatMap(({ name, scores, chosen }) =>
      latencies.map((latency, i) => [
        title,
        name,
        latency,
        ...MEASURES.map((key) => figure(scores[i][key])),
        chosen?.[i],
      ]),
    ),
  );
  const fields = ['case', 'library', 'latency_ms', 'error_m', 'roughness', 'stray_m', 'settings'];
  return `${Papa.unparse({ fields, data }, { newline: '\n' })}\n`;
}

export const headingTable = (rows: readonly HeadingRow[]): string =>
  toTable([
    ['Heading', 'Drawn by', ...columnsOf(HEADING_LATENCIES), 'Fastest real turn'],
    ...rows.map(({ dataset, name, scores }) => [
      dataset,
      name,
      ...scores.map(({ meanError, fastestTurn }) => `${figure(meanError)} / ${figure(fastestTurn)}`),
      figure(Math.max(...scores.map(({ fastestRealTurn }) => fastestRealTurn))),
    ]),
  ]);

/** Counts the cases that Ghostline's default loses, and lists those in which one rival is both nearer and smoother. */
export function summarise(tables: readonly Table[]): string[] {
  const cases = tables.flatMap(({ title, latencies, rows }) =>
    latencies.map((latency, i) => {
      const ours = rows[0].scores[i];
      const rivals = rows.filter(isRival).map(({ name, scores }) => ({ name, ...scores[i] }));
      const nearer = rivals
        .filter(({ meanError }) => meanError < ours.meanError)
        .sort((a, b) => a.meanError - b.meanError);
      const better = nearer.find(({ roughness }) => roughness < ours.roughness);
      const isRougher = rivals.some(({ roughness }) => roughness < ours.roughness);
      return { where: `${title}, ${latency} ms`, ours, isLost: nearer.length > 0, isRougher, better };
    }),
  );
  const show = (scores: Scores): string => MEASURES.map((key) => figure(scores[key])).join(' / ');
  const rows = cases.flatMap(({ where, ours, better }) =>
    better ? [[where, show(ours), better.name, show(better)]] : [],
  );
  const counts =
    `Of ${cases.length} cases, another library has less error than Ghostline in ${cases.filter(({ isLost }) => isLost).length}, ` +
    `is smoother in ${cases.filter(({ isRougher }) => isRougher).length}, and does both at once in ${rows.length}.`;
  return rows.length > 0
    ? [counts, toTable([['Lost on both', 'Ghostline', 'Winner', 'Its score'], ...rows])]
    : [counts];
}
