import type { Correction } from '../types/convergence.js';

/** A sender that reports only on change can send nothing for seconds, which is too long to stay wrong. */
const LONGEST_DEFAULT_MS = 1000;

/** How long a blend of fixed length lasts, in ms: as chosen, or else until the next snapshot is due. */
export const durationOf = (chosen: number | undefined, { interval }: Correction): number =>
  chosen ?? Math.min(interval, LONGEST_DEFAULT_MS);
