import { sum } from '../maths.js';
import type { Match, Run } from '../replay/run.js';
import { labelOf } from './candidates.js';
import type { Comparison, Result } from './compare.js';

/** Three significant figures, with neither an exponent nor noise around zero. */
export function figure(value: number): string {
  if (value >= 99.95) return value.toFixed(0);
  return value < 0.1 ? value.toFixed(4) : value.toPrecision(3);
}

const percent = (share: number | undefined): string => (share === undefined ? '-' : `${(100 * share).toFixed(1)}%`);
export const secondsOf = ({ samples }: Run): number => (samples[samples.length - 1].time - samples[0].time) / 1000;
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const COLUMNS: readonly { heading: string; meaning: string; cell(result: Result): string }[] = [
  {
    heading: 'Score',
    meaning: 'error × the fourth root of (roughness × jolt); lower is better',
    cell: ({ score }) => figure(score),
  },
  {
    heading: 'Error',
    meaning: "mean distance from the truth, in the runs' unit",
    cell: ({ measures }) => figure(measures.meanError),
  },
  {
    heading: 'p95',
    meaning: 'the error that 95% of frames stay under',
    cell: ({ measures }) => figure(measures.p95Error),
  },
  {
    heading: 'Stray',
    meaning: 'the distance from the true path that 99% of frames stay under',
    cell: ({ measures }) => figure(measures.stray),
  },
  {
    heading: 'Roughness',
    meaning: 'drawn over true acceleration; 1 is as smooth as the real thing',
    cell: ({ measures }) => figure(measures.roughness),
  },
  { heading: 'Jolt', meaning: 'roughness in the worst 0.1% of frames', cell: ({ measures }) => figure(measures.jolt) },
  {
    heading: 'Backward',
    meaning: 'frames that move against the true direction',
    cell: ({ measures }) => percent(measures.backward),
  },
  {
    heading: 'Off course',
    meaning: 'frames wrongly drawn off a course with widths',
    cell: ({ measures }) => percent(measures.offCourse),
  },
];

export const columnsOf = ({ baseline }: Comparison): typeof COLUMNS =>
  COLUMNS.filter(({ cell }) => cell(baseline) !== '-');

export const describeSeconds = (seconds: readonly number[]): string =>
  `${counted(seconds.length, 'run')}, ${Math.round(sum(seconds))} s in all`;
export const describeRuns = (runs: readonly Run[]): string => describeSeconds(runs.map(secondsOf));

export function describeMatches(matches: readonly Match[]): string {
  const runs = matches.flatMap((match) => match.runs);
  if (runs.length === matches.length) return describeRuns(runs);
  return `${describeRuns(runs)}, in ${matches.length} ${matches.length === 1 ? 'match' : 'matches'}`;
}

export function verdictOf({ ranking: [winner], baseline }: Comparison): string {
  const scoresOf = ({ measures }: Result): string =>
    `error ${figure(measures.meanError)}, stray ${figure(measures.stray)}, roughness ${figure(measures.roughness)}`;
  const against = winner === baseline ? '' : ` Straight-line extrapolation: ${scoresOf(baseline)}.`;
  return `Best: ${labelOf(winner)}, with ${scoresOf(winner)}.${against}`;
}

/** The ranking and the winner's code, for a terminal. */
export function writeSummary(comparison: Comparison, conditions: string): string {
  const columns = columnsOf(comparison);
  const rows = [
    ['#', 'Options', ...columns.map(({ heading }) => heading)],
    ...comparison.ranking.map((result, i) => [`${i + 1}`, labelOf(result), ...columns.map(({ cell }) => cell(result))]),
  ];
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const table = rows.map((row) =>
    row.map((cell, i) => (i === 1 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join('  '),
  );
  const key = columns
    .filter(({ heading }) => !['p95', 'Backward', 'Off course'].includes(heading))
    .map(({ heading, meaning }) => `${heading}: ${meaning}.`);
  return [conditions, table.join('\n'), key.join('\n'), verdictOf(comparison), comparison.code].join('\n\n');
}
