import { motion } from '../../math/hermite.js';
import { uptake } from '../../math/scalar.js';
import { addScaled, copy, length, load, store, subtract, type Vec3, vec3 } from '../../math/vector.js';
import type { SnapshotHistory } from '../../remotes/history.js';
import { Contender, NOTES } from './contender.js';
import type { Guide } from './guide.js';
import type { Present } from './present.js';

/** Records are kept over this many seconds. */
const RECORD_LIFE = 10;
/** A guide's promise counts for as much as this many seconds of record. */
const PROMISE_SECONDS = 3;
/** Shares go by error to this power: near equals are averaged, and a clear winner takes all. */
const SHARPNESS = 5;
const SMALLEST_SHARE = 0.02;

/** A slot holds the time that a forecast is for, its lead, the seconds since the one before, and its origin. */
const SLOT = 6;

const truth = motion();
const [origin, part] = [vec3(), vec3()];

/** Grades every guide's forecasts as snapshots arrive, and mixes them by their records. The first guide always fits. */
export class Arbiter {
  leader: Guide;
  private readonly contenders: Contender[];
  private readonly slots = new Float64Array(NOTES * SLOT).fill(Number.NaN);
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
    let total = 0;
    for (const contender of this.contenders) {
      contender.fit = present.speed > 0 ? contender.forecaster.prepare(present) : 0;
      const { promise } = contender.guide;
      const blame =
        (contender.blame + (PROMISE_SECONDS * promise) / (1 + promise)) / (contender.blameSeconds + PROMISE_SECONDS);
      const ratio = blame / (1 - blame);
      contender.share = (contender.fit / Math.max(ratio, 0.01)) ** SHARPNESS;
      total += contender.share;
    }
    let best = this.contenders[0];
    for (const contender of this.contenders) {
      contender.share = total > 0 ? Math.max(0, contender.share / total - SMALLEST_SHARE) : 0;
      if (contender.share > best.share) best = contender;
    }
    this.leader = best.guide;
    this.note(present);
  }

  /** The mixed forecast for `t` seconds after the snapshot at `from`. */
  forecast(t: number, from: Vec3, out: Vec3): void {
    let total = 0;
    copy(out, from);
    for (const { share, forecaster } of this.contenders) {
      if (share === 0) continue;
      total += share;
      forecaster.forecast(t, part);
      addScaled(out, out, subtract(part, part, out), share / total);
    }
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

  private note({ time, lead, position, speed }: Present): void {
    const seconds = (time - this.notedAt) / 1000;
    if (speed === 0 || seconds < Math.max(0.06, lead / (NOTES - 1))) return;
    let slot = 0;
    while (slot < NOTES && !Number.isNaN(this.slots[slot * SLOT])) slot++;
    if (slot === NOTES) return;
    this.notedAt = time;
    const ahead = lead * 1 + 0.03;
    this.slots[slot * SLOT] = time + ahead * 1000;
    this.slots[slot * SLOT + 1] = ahead;
    this.slots[slot * SLOT + 2] = Math.min(seconds, 1);
    store(this.slots, slot * SLOT + 3, position);
    for (const contender of this.contenders) contender.note(slot, ahead, position);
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
      const independence = Math.min(1, (seconds / slots[at + 1]) * 2);
      const keep = 1 - uptake(seconds, RECORD_LIFE);
      const floor = length(moved) * 1e-4;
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
