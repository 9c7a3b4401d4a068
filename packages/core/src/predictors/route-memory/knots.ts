// Mixes the guides' forecasts at a few evenly spaced times.

import { CAUTION } from './arbiter.js';
import { forecast } from './forecaster.js';
import { measureGaps } from './gaps.js';
import { mayBenchedRest, notePosition } from './notes.js';
import { fitness, type Panel } from './panel.js';
import { Now, Standing, standingOf } from './places.js';
import { position, velocity } from './present.js';
import { Probe, probe } from './probe.js';
import { Table } from './terms.js';
import { work } from './workspace.js';

const MOST_KNOTS = 5;
/** A knot holds its time in seconds after the snapshot, its position, how far beyond the lead it is, and a weight. */
export const KNOT = 6;
const FAR = 4;
const TOTAL = 5;
export const knots = new Float64Array(MOST_KNOTS * KNOT);

const weighed = new Float32Array(Table.Size);

/** Fills in the positions of that many knots, whose times are set. The second is noted in `slot`, unless that is −1. */
export function placeKnots(panel: Panel, count: number, slot: number): void {
  const { guides, studies } = panel;
  const end = count * KNOT;
  const mayRest = mayBenchedRest();
  for (let at = 0; at < end; at += KNOT) {
    // Records and fitted weights hold for the lead at which they were earned, and give way to priors beyond it.
    const u = (knots[at] - 1.3 * work[Now.Lead] - 0.25) / (work[Now.Lead] + 0.75);
    knots[at + FAR] = u <= 0 ? 0 : u >= 1 ? 1 : u * u * (3 - 2 * u);
    knots[at + 1] = position.x;
    knots[at + 2] = position.y;
    knots[at + 3] = position.z;
    knots[at + TOTAL] = 0;
  }

  for (let g = 0; g < guides.length; g++) {
    const standing = standingOf(g);
    const guide = guides[g];
    const { priors } = guide;
    const fit = studies?.fits[g];
    let fitted: Float32Array | undefined;
    for (let at = 0; at < end; at += KNOT) {
      const far = knots[at + FAR];
      const weight = work[standing + Standing.Share] * (1 - far) + work[standing + Standing.FarShare] * far;
      const isNoted = slot >= 0 && at === KNOT && fitness[g] > 0 && (weight > 0 || !mayRest);
      if (!(weight > 0 || isNoted)) continue;
      if (!fitted) measureGaps(guide, standing);
      fitted ??= fit?.weights ?? panel.school.weightsOf(g, guide);
      if (far > 0) for (let i = 0; i < Table.Size; i++) weighed[i] = fitted[i] + (priors[i] - fitted[i]) * far;
      probe[Probe.Time] = knots[at];
      forecast(guide, far > 0 ? weighed : fitted);
      if (isNoted) {
        notePosition(panel, slot, g, probe, Probe.X);
        fit?.note(slot);
      }
      if (!(weight > 0)) continue;
      knots[at + TOTAL] += weight;
      for (let i = 1; i < 4; i++) knots[at + i] += ((probe[i] - knots[at + i]) * weight) / knots[at + TOTAL];
    }
  }
  if (slot >= 0) notePosition(panel, slot, -1, knots, KNOT + 1);

  const last = guides[guides.length - 1];
  for (let at = 0; at < end; at += KNOT) {
    const t = knots[at];
    knots[at + 1] += (position.x + velocity.x * t - knots[at + 1]) * work[CAUTION];
    knots[at + 2] += (position.y + velocity.y * t - knots[at + 2]) * work[CAUTION];
    knots[at + 3] += (position.z + velocity.z * t - knots[at + 3]) * work[CAUTION];
    if (!last.confine || t <= 0) continue;
    for (let i = 0; i < 4; i++) probe[i] = knots[at + i];
    last.confine();
    for (let i = 1; i < 4; i++) knots[at + i] = probe[i];
  }
}
