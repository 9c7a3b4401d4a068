import { type Memory, Sample } from '../../routes/memory.js';
import { Now, Pass } from './places.js';
import { Probe, probe } from './probe.js';
import { work } from './workspace.js';

/** A pass must outlast the lead by this many seconds, and fades out over them as it ends. */
export const ENDING = 0.4;

/** Passes that end up further apart than this share of the way travelled took different roads, and are not averaged. */
const FORK_SPREAD = 0.5;

/**
 * Fills in the probe with the weighted mean of the passes from `first` up to `last`. Each goes straight on beyond its
 * trail's ends. Most of the predictor's time is spent here, so it is written out in plain numbers.
 */
export function replay({ samples, next, before }: Memory, first: number, last: number): void {
  const t = probe[Probe.Time];
  const cursor = t < work[Now.Lead] / 2 ? Pass.Slot : Pass.SlotAhead;
  const closeness = 1 / (FORK_SPREAD * work[Now.Speed] * (t > 0 ? t + 1 : 1)) ** 2;
  // Positions are summed from that of the first pass.
  let firstX = 0;
  let firstY = 0;
  let firstZ = 0;
  let x = 0;
  let y = 0;
  let z = 0;
  let vx = 0;
  let vy = 0;
  let vz = 0;
  let covered = 0;
  let total = 0;
  for (let at = first; at < last; at += Pass.Size) {
    const pace = work[at + Pass.Pace];
    const time = work[at + Pass.Match] + t * 1000 * pace;
    const left = work[at + Pass.End] - time;
    const held = left > 0 ? time : work[at + Pass.End];
    let slot = work[at + cursor] | 0;
    while (samples[slot * Sample.Size] > held && before[slot] >= 0 && next[before[slot]] === slot) slot = before[slot];
    while (next[slot] >= 0 && samples[next[slot] * Sample.Size] <= held) slot = next[slot];
    if (t === 0 || t === work[Now.Lead]) work[at + cursor] = slot;

    // Hermite's cubic, as weights of the chord and of the velocities at its two ends.
    const a = slot * Sample.Size;
    const elapsed = (time - samples[a]) * 0.001;
    const isBetween = elapsed >= 0 && left > 0 && next[slot] >= 0;
    const b = isBetween ? next[slot] * Sample.Size : a;
    const perSecond = isBetween ? 1000 / (samples[b] - samples[a]) : 0;
    const u = elapsed * perSecond;
    const v = 1 - u;
    const rise = u * u * (3 - 2 * u);
    const leave = elapsed * v * v;
    const arrive = -elapsed * u * v;
    const chordX = samples[b + 1] - samples[a + 1];
    const chordY = samples[b + 2] - samples[a + 2];
    const chordZ = samples[b + 3] - samples[a + 3];
    const dx = samples[a + 1] + chordX * rise + samples[a + 4] * leave + samples[b + 4] * arrive - firstX;
    const dy = samples[a + 2] + chordY * rise + samples[a + 5] * leave + samples[b + 5] * arrive - firstY;
    const dz = samples[a + 3] + chordZ * rise + samples[a + 6] * leave + samples[b + 6] * arrive - firstZ;

    let weight = work[at + Pass.Weight];
    if (left < ENDING * 1000 * pace) {
      const ending = left > 0 ? left / (ENDING * 1000 * pace) : 0;
      weight *= ending * ending * (3 - 2 * ending) + 1e-6;
    }
    if (at === first) {
      firstX = dx;
      firstY = dy;
      firstZ = dz;
    } else {
      weight /= 1 + ((dx * dx + dy * dy + dz * dz) * closeness) ** 2;
      x += dx * weight;
      y += dy * weight;
      z += dz * weight;
    }
    total += weight;
    const riseRate = 6 * u * v * perSecond * pace * weight;
    const leaveRate = v * (1 - 3 * u) * pace * weight;
    const arriveRate = u * (3 * u - 2) * pace * weight;
    vx += chordX * riseRate + samples[a + 4] * leaveRate + samples[b + 4] * arriveRate;
    vy += chordY * riseRate + samples[a + 5] * leaveRate + samples[b + 5] * arriveRate;
    vz += chordZ * riseRate + samples[a + 6] * leaveRate + samples[b + 6] * arriveRate;
    const beyond = isBetween
      ? (samples[b + Sample.Odometer] - samples[a + Sample.Odometer]) * u
      : Math.sqrt(samples[a + 4] ** 2 + samples[a + 5] ** 2 + samples[a + 6] ** 2) * elapsed;
    covered += (samples[a + Sample.Odometer] + beyond - work[at + Pass.Start]) * weight;
  }
  const k = 1 / total;
  probe[Probe.X] = firstX + x * k;
  probe[Probe.Y] = firstY + y * k;
  probe[Probe.Z] = firstZ + z * k;
  probe[Probe.Vx] = vx * k;
  probe[Probe.Vy] = vy * k;
  probe[Probe.Vz] = vz * k;
  probe[Probe.Covered] = covered * k;
}
