import { TICK_RATE } from '@ghostline/race-kit/internal/twin';
import { toTable } from '../page.js';

/** A table, and the targets that it decides. */
export interface Section {
  title: string;
  /** The first row is the heading. */
  rows: string[][];
  targets: { statement: string; isMet: boolean }[];
}

/** In seconds. */
export const OUTAGES = [0.3, 0.6, 1, 2];
export const outagesAt = (rate = TICK_RATE): number[] => OUTAGES.map((seconds) => Math.round(seconds * rate));

export const mean = (values: readonly number[]): number => values.reduce((sum, x) => sum + x, 0) / values.length;
const p95 = (values: readonly number[]): number => [...values].sort((a, b) => a - b)[Math.floor(0.95 * values.length)];

export const OUTAGE_HEADING = ['Mean (p95) error in metres', ...OUTAGES.map((seconds) => `${seconds} s`)];
export const errorRow = (name: string, errors: number[][]): string[] => [
  name,
  ...errors.map((each) => `${mean(each).toFixed(2)} (${p95(each).toFixed(2)})`),
];

/** The target that the twin is off by at most half as much as a baseline, after one length of outage. */
export function atMostHalf(of: string, seconds: number, twin: number[][], baseline: number[][]): Section['targets'][0] {
  const i = OUTAGES.indexOf(seconds);
  const share = mean(twin[i]) / mean(baseline[i]);
  return {
    statement: `At ${seconds} s, at most 50% of the error of ${of}: ${(100 * share).toFixed(1)}%`,
    isMet: share <= 0.5,
  };
}

/** As Markdown that also reads well in a terminal. */
export function toText({ title, rows, targets }: Section): string {
  const verdicts = targets.map(({ statement, isMet }) => `- ${isMet ? 'Met' : '**Missed**'}. ${statement}`);
  return [`### ${title}`, toTable(rows), verdicts.join('\n')].filter(Boolean).join('\n\n');
}
