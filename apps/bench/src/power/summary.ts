import type { Outcome } from './simulate.js';

/** How a share varies from seed to seed. */
export interface Spread {
  mean: number;
  /** The sample's standard deviation. */
  deviation: number;
  lowest: number;
  highest: number;
}

const MOST_MISSED = 0.01;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function spreadOf(values: readonly number[]): Spread {
  const mean = sum(values) / values.length;
  const deviation = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
  return { mean, deviation, lowest: Math.min(...values), highest: Math.max(...values) };
}

/** `radio` is an index into `createRadios`. The first is the forced-sleep card. */
const savedIn = ({ energy, baseline }: Outcome, radio = 0): number => 1 - energy[radio] / baseline[radio];
export const saved = (runs: Outcome[], radio = 0): Spread => spreadOf(runs.map((run) => savedIn(run, radio)));
export const missed = (runs: Outcome[]): Spread => spreadOf(runs.map((run) => run.missed / run.important));

export const percent = (share: number, digits = 1): string => `${(100 * share).toFixed(digits)}%`;
export const withDeviation = ({ mean, deviation }: Spread, digits = 1): string =>
  `${percent(mean, digits)} ± ${(100 * deviation).toFixed(digits)}`;
export const asRange = ({ lowest, highest }: Spread): string => `${percent(lowest)} to ${percent(highest)}`;

export interface Target {
  statement: string;
  isMet: boolean;
}

/** The means decide it, unrounded. */
export function savingTarget(name: string, runs: Outcome[], least: number): Target {
  const [saving, lost] = [saved(runs).mean, missed(runs).mean];
  const short = runs.filter((run) => savedIn(run) < least).length;
  return {
    statement:
      `${name}: ${percent(saving, 2)} saved (at least ${percent(least, 0)}; ${short} of ${runs.length} seeds fall short), ` +
      `${percent(lost, 2)} missed (at most ${percent(MOST_MISSED, 0)})`,
    isMet: saving >= least && lost <= MOST_MISSED,
  };
}
