import { motion, POSITION } from '../math/hermite.js';
import { clamp } from '../math/scalar.js';
import { distance, length, load, store, type Vec3, vec3 } from '../math/vector.js';
import type { SnapshotHistory } from './history.js';

const SLOTS = 6;
/** A slot holds a time, the position drawn then, and the age of what it was drawn from. */
const SLOT = 5;
const GRADES_AVERAGED = 12;

const truth = motion();
const drawn = vec3();

/** Notes what was drawn, and compares it with the truth when snapshots of that time arrive. */
export class ErrorMeter {
  error = 0;
  private unseenDistance = 0;
  private grades = 0;
  private lastNoted = -Infinity;
  private readonly slots = new Float64Array(SLOTS * SLOT).fill(Number.NaN);

  get confidence(): number {
    if (this.grades === 0) return 0.5;
    return this.error === 0 ? 1 : clamp(1 - this.error / this.unseenDistance, 0, 1);
  }

  note(time: number, position: Vec3, age: number): void {
    if (time - this.lastNoted < age / (SLOTS - 1)) return;
    for (let at = 0; at < this.slots.length; at += SLOT) {
      if (!Number.isNaN(this.slots[at])) continue;
      this.slots[at] = this.lastNoted = time;
      store(this.slots, at + POSITION, position);
      this.slots[at + SLOT - 1] = Math.max(0, age);
      return;
    }
  }

  grade(history: SnapshotHistory): void {
    const { slots } = this;
    for (let at = 0; at < slots.length; at += SLOT) {
      if (!(slots[at] <= history.time(0))) continue;
      if (history.sample(slots[at], truth)) {
        const share = 1 / Math.min(++this.grades, GRADES_AVERAGED);
        this.error += (distance(load(drawn, slots, at + POSITION), truth.position) - this.error) * share;
        this.unseenDistance += ((length(truth.velocity) * slots[at + SLOT - 1]) / 1000 - this.unseenDistance) * share;
      }
      slots[at] = Number.NaN;
    }
  }

  /** What was drawn before a teleport cannot be graded against what follows it. */
  dropNotes(): void {
    this.slots.fill(Number.NaN);
    this.lastNoted = -Infinity;
  }
}
