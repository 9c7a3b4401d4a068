import { motion } from '../../math/hermite.js';
import { clamp, smoothstep, uptake } from '../../math/scalar.js';
import { addScaled, copy, length, lerp, load, store, subtract, type Vec3, vec3, zero } from '../../math/vector.js';
import type { SnapshotHistory } from '../../remotes/history.js';
import { Contender, NOTES } from './contender.js';
import type { Guide } from './guide.js';
import type { Present } from './present.js';
import { SafetyNet } from './safety-net.js';

/** Records are kept over this many seconds. */
const RECORD_LIFE = 10;
/** A guide's promise counts for as much as this many seconds of record. */
const PROMISE_SECONDS = 3;
/** Shares go by error to this power: near equals are averaged, and a clear winner takes all. */
const SHARPNESS = 5;
const SMALLEST_SHARE = 0.02;
/** Smoothing keeps a forecast on screen a little beyond its lead. In seconds, like the least time between notes. */
const SMOOTHING_LAG = 0.03;
const NOTE_SPACING = 0.06;

/** A slot holds the time that a forecast is for, its lead, the seconds since the one before, and its origin. */
const SLOT = 6;

const truth = motion();
const [origin, part] = [vec3(), vec3()];

/** Grades every guide's forecasts as snapshots arrive, and mixes them by their records. The first guide always fits. */
export class Arbiter {
  leader: Guide;
  horizon = 0;
  private lead = 0;
  private readonly contenders: Contender[];
  private readonly slots = new Float64Array(NOTES * SLOT).fill(Number.NaN);
  private readonly net = new SafetyNet();
  /** The straight line's part in the trajectory. */
  private caution = 0;
  private notedAt = -Infinity;
  private fittedLead = 0;

  constructor(guides: readonly Guide[]) {
    this.contenders = guides.map((guide) => new Contender(guide));
    this.leader = guides[0];
  }

  dropNotes(): void {
    this.slots.fill(Number.NaN);
    this.notedAt = -Infinity;
  }

  observe(present: Present, history: SnapshotHistory): void {
    this.grade(history);
    this.followLead(present);
    this.lead = present.lead;
    this.caution = this.net.share;
    let [total, farTotal] = [0, 0];
    for (const contender of this.contenders) {
      const { promise, loyalty } = contender.prepare(present);
      const { fit, blame, blameSeconds } = contender;
      const blamed = (blame + (PROMISE_SECONDS * promise) / (1 + promise)) / (blameSeconds + PROMISE_SECONDS);
      const merit = clamp((1 - blamed) / blamed, 0.01, 100);
      contender.share = (fit * merit) ** SHARPNESS;
      contender.farShare = (fit * Math.max(merit, (loyalty / promise) ** 2)) ** SHARPNESS;
      if (fit > 0.5) this.caution *= 1 - loyalty;
      total += contender.share;
      farTotal += contender.farShare;
    }
    let [best, farBest] = [this.contenders[0], this.contenders[0]];
    for (const contender of this.contenders) {
      contender.share = total > 0 ? Math.max(0, contender.share / total - SMALLEST_SHARE) : 0;
      contender.farShare = total > 0 ? Math.max(0, contender.farShare / farTotal - SMALLEST_SHARE) : 0;
      if (contender.share > best.share) best = contender;
      if (contender.farShare > farBest.farShare) farBest = contender;
    }
    this.leader = best.guide;
    this.horizon = farBest.guide.horizon;
    this.note(present);
  }

  /** The mixed forecast for `t` seconds after the snapshot. */
  forecast(t: number, { position, velocity }: Present, out: Vec3): void {
    // Records and fitted weights hold for the lead at which they were earned, and give way to priors beyond it.
    const far = smoothstep((t - 1.3 * this.lead - 0.25) / (this.lead + 0.75));
    let total = 0;
    copy(out, position);
    for (const { share, farShare, forecaster } of this.contenders) {
      const weight = share + (farShare - share) * far;
      if (weight <= 0) continue;
      total += weight;
      forecaster.forecast(t, 1 - far, part);
      addScaled(out, out, subtract(part, part, out), weight / total);
    }
    lerp(out, out, addScaled(part, position, velocity, t), this.caution);
  }

  /** What was fitted at one latency says less at another. */
  private followLead({ lead, elapsed }: Present): void {
    if (lead < this.fittedLead * 2 && lead > this.fittedLead / 2) {
      this.fittedLead += (lead - this.fittedLead) * uptake(elapsed, RECORD_LIFE);
      return;
    }
    this.fittedLead = lead;
    for (const { forecaster } of this.contenders) for (const fit of forecaster.fits) fit.forget(0.3);
  }

  private note({ time, lead, position, velocity, speed }: Present): void {
    const seconds = (time - this.notedAt) / 1000;
    if (speed === 0 || seconds < Math.max(NOTE_SPACING, lead / (NOTES - 1))) return;
    let slot = 0;
    while (slot < NOTES && !Number.isNaN(this.slots[slot * SLOT])) slot++;
    if (slot === NOTES) return;
    this.notedAt = time;
    const ahead = lead + SMOOTHING_LAG;
    this.slots[slot * SLOT] = time + ahead * 1000;
    this.slots[slot * SLOT + 1] = ahead;
    this.slots[slot * SLOT + 2] = Math.min(seconds, 1);
    store(this.slots, slot * SLOT + 3, position);
    let total = 0;
    zero(origin);
    for (const contender of this.contenders) {
      contender.note(slot, ahead, position, part);
      total += contender.share;
      if (contender.share > 0) lerp(origin, origin, part, contender.share / total);
    }
    this.net.note(slot, origin, velocity, ahead);
  }

  private grade(history: SnapshotHistory): void {
    const { slots, contenders } = this;
    for (let slot = 0; slot < NOTES; slot++) {
      const at = slot * SLOT;
      if (!(slots[at] <= history.time(0))) continue;
      const isKnown = history.sample(slots[at], truth);
      slots[at] = Number.NaN;
      if (!isKnown) continue;
      const moved = subtract(origin, truth.position, load(origin, slots, at + 3));
      const seconds = slots[at + 2];
      // Forecasts whose spans overlap miss alike.
      const independence = Math.min(1, seconds / slots[at + 1]);
      const keep = 1 - uptake(seconds, RECORD_LIFE);
      const floor = length(moved) * 1e-4;
      this.net.grade(slot, moved, seconds, independence);
      let rivalMiss = 0;
      for (const contender of contenders) {
        const miss = contender.grade(slot, moved, seconds, independence, floor);
        if (contender === contenders[0]) rivalMiss = miss;
        // Each occasion counts alike, so that one wrong fork does not discredit a guide for long.
        const blame = (miss + floor) / (miss + rivalMiss + 2 * floor);
        contender.blame = contender.blame * keep + (blame >= 0 ? blame * seconds : 0);
        contender.blameSeconds = contender.blameSeconds * keep + (blame >= 0 ? seconds : 0);
      }
    }
  }
}
