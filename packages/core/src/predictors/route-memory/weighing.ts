// Weighs the passes by where each ends up, so that a fork is taken one way, and a crash or a lie is ignored.
import type { Memory } from '../../routes/memory.js';
import { copyPass, LONG_MS, leftOf, votesOf } from './pass.js';
import { Most, Now, Pass } from './places.js';
import { Probe, probe } from './probe.js';
import { replay } from './replay.js';
import { work } from './workspace.js';

/** A pass that gets less than this share as far as the best one holds a crash. */
const CRASH_SHARE = 0.6;
/** One that ends this many times further from the most representative than the nearest does counts half. */
const OUTLIER = 3;
/** Passes are never taken to scatter by less than this share of the way travelled. */
const LEAST_SCATTER = 0.01;

/** For each pass: where it is at the lead, and how far it has come. */
const ends = new Float64Array(4 * Most.Passes);
/** Between the ends of each pair. */
const distances = new Float64Array(Most.Passes * Most.Passes);

const weightOf = (pass: number): number => Now.Passes + pass * Pass.Size + Pass.Weight;

/** Also puts first the pass that ends up nearest to the others. */
export function weighPasses(memory: Memory): void {
  const count = ((work[Now.PassesEnd] - Now.Passes) / Pass.Size) | 0;
  let most = 0;
  for (let i = 0, at: number = Now.Passes; i < count; i++, at += Pass.Size) {
    probe[Probe.Time] = work[Now.Lead];
    replay(memory, at, at + Pass.Size);
    const x = probe[Probe.X];
    const y = probe[Probe.Y];
    const z = probe[Probe.Z];
    ends[4 * i] = x;
    ends[4 * i + 1] = y;
    ends[4 * i + 2] = z;
    ends[4 * i + 3] = probe[Probe.Covered];
    most = Math.max(most, probe[Probe.Covered]);
    for (let j = 0; j < i; j++) {
      const apart = Math.sqrt((ends[4 * j] - x) ** 2 + (ends[4 * j + 1] - y) ** 2 + (ends[4 * j + 2] - z) ** 2);
      distances[i * Most.Passes + j] = distances[j * Most.Passes + i] = apart;
    }
    work[weightOf(i)] /= votesOf(memory, at) || 1;
  }
  for (let i = 0; i < count; i++) {
    const headway = ends[4 * i + 3] / most / CRASH_SHARE || 0;
    if (headway < 1) work[weightOf(i)] *= Math.max(headway, 0.01) ** 6;
  }

  let best = 0;
  let least = Infinity;
  for (let i = 0; i < count; i++) {
    let cost = 0;
    for (let j = 0; j < count; j++) cost += work[weightOf(j)] * distances[i * Most.Passes + j];
    // One that ends soon is a poor guide in a stall.
    cost *= Math.max(1, LONG_MS / leftOf(Now.Passes + i * Pass.Size));
    if (cost >= least) continue;
    best = i;
    // The margin keeps the first where it is, among equals.
    least = cost * (i === 0 ? 0.9 : 1);
  }
  if (count > 2) {
    let nearest = Infinity;
    for (let j = 0; j < count; j++) if (j !== best) nearest = Math.min(nearest, distances[best * Most.Passes + j]);
    const scatter = OUTLIER * (nearest + LEAST_SCATTER * most);
    for (let j = 0; j < count; j++)
      work[weightOf(j)] /= 1 + ((distances[best * Most.Passes + j] / scatter || 0) ** 2) ** 2;
  }
  if (best === 0) return;
  copyPass(Now.SparePass, Now.Passes);
  copyPass(Now.Passes, Now.Passes + best * Pass.Size);
  copyPass(Now.Passes + best * Pass.Size, Now.SparePass);
}
