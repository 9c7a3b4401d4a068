import type { Measures } from '@ghostline/lab';
import type { Drive, DriveSet } from '../drives.js';
import type { Finding } from './claim.js';

export type Scores = Pick<Measures, 'meanError' | 'p95Error' | 'roughness' | 'jerk'>;

/** Geometric means, so that neither a long drive nor a fast one outweighs the rest. */
export function pool(all: readonly Scores[]): Scores {
  const mean = (key: keyof Scores): number =>
    Math.exp(all.reduce((sum, each) => sum + Math.log(each[key]), 0) / all.length);
  return { meanError: mean('meanError'), p95Error: mean('p95Error'), roughness: mean('roughness'), jerk: mean('jerk') };
}

/** Several claims rest on the same replays, so each is made once. */
export function once<Value>(make: (drive: Drive) => Value): (drive: Drive) => Value {
  const made = new WeakMap<Drive, Value>();
  return (drive: Drive): Value => {
    if (!made.has(drive)) made.set(drive, make(drive));
    return made.get(drive) as Value;
  };
}

/** One finding for each dataset in which `choose` finds drives, and `judge` something to say. */
export function perDataset(
  sets: readonly DriveSet[],
  choose: (drives: Drive[]) => Drive[],
  judge: (drives: Drive[]) => Omit<Finding, 'on'> | undefined,
): Finding[] {
  return sets.flatMap(({ name, drives }) => {
    const chosen = choose(drives);
    const finding = chosen.length > 0 && judge(chosen);
    return finding ? [{ on: `${name} (${chosen.length})`, ...finding }] : [];
  });
}

export const figure = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
