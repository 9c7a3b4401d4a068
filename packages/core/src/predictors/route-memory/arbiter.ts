// Gives each guide its share of the trajectory, by how well it fits now and how well it has done.

import { clamp, uptake } from '../../math/scalar.js';
import type { Guide } from './guide.js';
import { gradeNotes, RECORD_LIFE } from './notes.js';
import { fitness, type Panel } from './panel.js';
import { Now, Standing, standingOf } from './places.js';
import { LINE_SHARE } from './safety-net.js';
import { kept, work } from './workspace.js';

/** A guide's promise counts for as much as this many seconds of record. */
const PROMISE_SECONDS = 3;
/** A guide with less is not worked out at all. */
const SMALLEST_SHARE = 0.02;
const SMALLEST_SPARING_SHARE = 0.15;

/** The straight line's part in the trajectory. */
export const CAUTION = kept();
const FITTED_LEAD = kept();

/** Shares go by error to the fifth power: near equals are averaged, and a clear winner takes all. */
const sharpened = (merit: number): number => (merit * merit) ** 2 * merit;

export function arbitrate(panel: Panel): void {
  const { guides } = panel;
  for (let g = 0; g < guides.length; g++) {
    if (work[Now.Speed] === 0) guides[g].rest?.();
    fitness[g] = (work[Now.Speed] > 0 && guides[g].prepare()) || 0;
  }
  gradeNotes(panel);
  followLead(panel);
  work[CAUTION] = work[LINE_SHARE];
  const smallest = work[Now.IsSparing] ? SMALLEST_SPARING_SHARE : SMALLEST_SHARE;
  let total = 0;
  let farTotal = 0;
  for (let g = 0; g < guides.length; g++) {
    const at = standingOf(g);
    const { promise, loyalty } = guides[g];
    const fit = fitness[g];
    const blame = work[at + Standing.Blame] + (PROMISE_SECONDS * promise) / (1 + promise);
    const merit = clamp((work[at + Standing.BlameSeconds] + PROMISE_SECONDS) / blame - 1, 0.01, 100);
    work[at + Standing.Share] = sharpened(fit * merit);
    work[at + Standing.FarShare] = sharpened(fit * Math.max(merit, (loyalty / promise) ** 2));
    if (fit > 0.5) work[CAUTION] *= 1 - loyalty;
    total += work[at + Standing.Share];
    farTotal += work[at + Standing.FarShare];
  }
  for (let g = 0; g < guides.length; g++) {
    const at = standingOf(g);
    work[at + Standing.Share] = total > 0 ? Math.max(0, work[at + Standing.Share] / total - smallest) : 0;
    work[at + Standing.FarShare] = total > 0 ? Math.max(0, work[at + Standing.FarShare] / farTotal - smallest) : 0;
  }
}

/** The guide with the greatest `Standing.Share` or `Standing.FarShare`. */
export function leaderBy({ guides }: Panel, share: number): Guide {
  let best = 0;
  for (let g = 1; g < guides.length; g++) {
    if (work[standingOf(g) + share] > work[standingOf(best) + share]) best = g;
  }
  return guides[best];
}

/** What was fitted at one latency says less at another. */
function followLead({ studies }: Panel): void {
  const lead = work[Now.Lead];
  const isNear = lead < work[FITTED_LEAD] * 2 && lead > work[FITTED_LEAD] / 2;
  work[FITTED_LEAD] += (lead - work[FITTED_LEAD]) * (isNear ? uptake(work[Now.Elapsed], RECORD_LIFE) : 1);
  if (!isNear && studies) for (const fit of studies.fits) fit.forget(0.3);
}
