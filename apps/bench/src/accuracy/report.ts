import { toTable } from '../page.js';
import { figure, type Scores } from '../papers/pooling.js';
import { LATENCIES, type Table } from './compare.js';

const COLUMNS = LATENCIES.map((latency) => `${latency} ms`);

/** A figure that beats Ghostline's is bold. */
export function toMarkdown({ title, rows }: Table): string {
  const show = (scores: Scores, i: number, key: keyof Scores): string =>
    scores[key] < rows[0].scores[i][key] ? `**${figure(scores[key])}**` : figure(scores[key]);
  const lines = rows.map(({ name, scores }) => [
    name,
    ...scores.map((each, i) => `${show(each, i, 'meanError')} (${show(each, i, 'roughness')})`),
  ]);
  return toTable([[title, ...COLUMNS], ...lines]);
}

/** Counts the cells that Ghostline wins, and lists each one in which another errs less. */
export function summarise(tables: readonly Table[]): string[] {
  const cells = tables.flatMap(({ title, rows: [ours, ...others] }) =>
    COLUMNS.map((column, i) => ({
      where: `${title}, ${column}`,
      ours: ours.scores[i],
      rivals: others.map(({ name, scores }) => ({ name, ...scores[i] })).sort((a, b) => a.meanError - b.meanError),
    })),
  );
  const lost = cells.filter(({ ours, rivals }) => rivals[0].meanError < ours.meanError);
  const rougher = cells.filter(({ ours, rivals }) => rivals.some(({ roughness }) => roughness < ours.roughness));
  const outdone = cells.filter(({ ours, rivals }) =>
    rivals.some(({ meanError, roughness }) => meanError < ours.meanError && roughness < ours.roughness),
  );
  const counts =
    `Of ${cells.length} cells, another contender errs less than Ghostline in ${lost.length}, is smoother in ` +
    `${rougher.length}, and does both at once in ${outdone.length}.`;
  const show = ({ meanError, roughness }: Scores): string => `${figure(meanError)} (${figure(roughness)})`;
  const rows = lost.map(({ where, ours, rivals: [best] }) => [where, show(ours), best.name, show(best)]);
  return rows.length > 0
    ? [counts, toTable([['Lost on error', 'Ghostline', 'Winner', 'Its score'], ...rows])]
    : [counts];
}
