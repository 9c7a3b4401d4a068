import { TICK_RATE } from '@ghostline/race-kit/internal/twin';
import { toTable } from '../page.js';

/** A table, and the targets that it decides. */
export interface Section {
  title: string;
  /** The first row is the heading. */
  rows: string[][];
  targets: { statement: string; isMet: boolean }[];
}

/** For each of the `OUTAGES`, the error of every cut. */
export type Errors = number[][];

/** In seconds. */
export const OUTAGES = [0.3, 0.6, 1, 2];
export const outagesAt = (rate = TICK_RATE): number[] => OUTAGES.map((seconds) => Math.round(seconds * rate));

export const mean = (values: readonly number[]): number => values.reduce((sum, x) => sum + x, 0) / values.length;
const p95 = (values: readonly number[]): number => [...values].sort((a, b) => a - b)[Math.floor(0.95 * values.length)];

export const OUTAGE_HEADING = ['Mean (p95) error in metres', ...OUTAGES.map((seconds) => `${seconds} s`)];
export const errorRow = (name: string, errors: Errors): string[] => [
  name,
  ...errors.map((each) => `${mean(each).toFixed(2)} (${p95(each).toFixed(2)})`),
];

/** The target that the twin is off by at most half as much as a baseline, after one length of outage. */
export function atMostHalf(of: string, seconds: number, twin: Errors, baseline: Errors): Section['targets'][0] {
  const i = OUTAGES.indexOf(seconds);
  const share = mean(twin[i]) / mean(baseline[i]);
  return {
    statement: `At ${seconds} s, at most 50% of the error of ${of}: ${(100 * share).toFixed(1)}%`,
    isMet: share <= 0.5,
  };
}

/** The target that a twin's mean error after 1 s is no more than the best rival's. */
export function beatsAll(name: string, twin: Errors, rivals: Record<string, Errors>): Section['targets'][0] {
  const at1s = (errors: Errors): number => mean(errors[OUTAGES.indexOf(1)]);
  const [[best, errors]] = Object.entries(rivals).sort(([, a], [, b]) => at1s(a) - at1s(b));
  const share = at1s(twin) / at1s(errors);
  return {
    statement: `${name} at 1 s, at most the error of the best rival (${best}): ${(100 * share).toFixed(1)}%`,
    isMet: share <= 1,
  };
}

/** For the page, which has no targets. */
export const toMarkdown = ({ title, rows }: Section): string => `### ${title}\n\n${toTable(rows)}`;

/** For the terminal. */
export function toText(section: Section): string {
  const verdicts = section.targets.map(({ statement, isMet }) => `${isMet ? 'Met' : 'MISSED'}. ${statement}`);
  return [toMarkdown(section), verdicts.join('\n')].filter(Boolean).join('\n\n');
}
