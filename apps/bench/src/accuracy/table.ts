import type { Measures } from '@ghostline/lab';
import type { Library, Setup } from './libraries.js';

export const MEASURES = ['meanError', 'roughness', 'stray'] as const;
export type Scores = Pick<Measures, (typeof MEASURES)[number]>;

export interface Row {
  name: string;
  /** One for each latency. */
  scores: Scores[];
  /** The set-up chosen at each latency, if there was a choice. */
  chosen?: string[];
}

export interface Table {
  title: string;
  latencies: readonly number[];
  /** Ghostline's default is first. */
  rows: Row[];
}

export const geometricMean = (values: readonly number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Geometric means, so that neither a long recording nor a fast one outweighs the rest. */
function pool(all: readonly Scores[]): Scores {
  const [meanError, roughness, stray] = MEASURES.map((key) => geometricMean(all.map((each) => each[key])));
  return { meanError, roughness, stray };
}

/** Remembers what `score` gives for each name of a set-up and each latency, as rows and tables share set-ups. */
export function scoreOnce<Value>(
  score: (setup: Setup, latency: number) => Value,
): (setup: Setup, latency: number) => Value {
  const made = new Map<string, Value>();
  return (setup: Setup, latency: number): Value => {
    const key = `${setup.name} at ${latency}`;
    if (!made.has(key)) made.set(key, score(setup, latency));
    return made.get(key) as Value;
  };
}

/** `score` gives the scores of each recording. A library's set-up is chosen for all of them together. */
export function tabulate(
  title: string,
  latencies: readonly number[],
  libraries: readonly Library[],
  score: (setup: Setup, latency: number) => Scores[],
): Table {
  const rows = libraries.map(({ name, choose, isTuned }): Row => {
    const setups = latencies.map((latency) => choose((setup) => pool(score(setup, latency)).meanError));
    const scores = setups.map((setup, i) => pool(score(setup, latencies[i])));
    return { name, scores, chosen: isTuned ? setups.map((setup) => setup.name) : undefined };
  });
  return { title, latencies, rows };
}
