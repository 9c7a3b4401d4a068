import { hermite, POSITION, ROW, VELOCITY } from '../math/hermite.js';
import { load, store, type Vec3 } from '../math/vector.js';
import type { History, Motion } from '../predictors/predictor.js';

/** At this many, the oldest snapshot is dropped. */
export const HISTORY_CAPACITY = 16;
const ASSUMED_INTERVAL_MS = 100;
const SHORTEST_INTERVAL_MS = 4;

const gaps = new Float64Array(7);

export class SnapshotHistory implements History {
  length = 0;
  declaredInterval: number | undefined;
  private measuredInterval = ASSUMED_INTERVAL_MS;
  private readonly rows = new Float64Array(HISTORY_CAPACITY * ROW);

  get interval(): number {
    return this.declaredInterval ?? this.measuredInterval;
  }

  time(index: number): number {
    return this.rows[index * ROW];
  }

  position(index: number, out: Vec3): Vec3 {
    return load(out, this.rows, index * ROW + POSITION);
  }

  velocity(index: number, out: Vec3): Vec3 {
    return load(out, this.rows, index * ROW + VELOCITY);
  }

  /** The index of the newest snapshot at or before `time`, or `length` if there is none. */
  indexAt(time: number): number {
    let index = 0;
    while (index < this.length && this.time(index) > time) index++;
    return index;
  }

  insert(time: number, position: Vec3, velocity: Vec3): void {
    const at = this.indexAt(time) * ROW;
    const { rows } = this;
    if (at === rows.length) return;
    rows.copyWithin(at + ROW, at);
    rows[at] = time;
    store(rows, at + POSITION, position);
    store(rows, at + VELOCITY, velocity);
    this.length = Math.min(this.length + 1, HISTORY_CAPACITY);
    if (this.length > 1) this.measureInterval();
  }

  /** Moves the newest snapshots back, into the hole before them, until they lead up to `time` one interval apart. */
  spreadBefore(time: number): void {
    const { interval } = this;
    let count = 0;
    while (count < this.length && this.time(count) > time - (count + 0.5) * interval) count++;
    for (let i = 0; i < count && count < this.length; i++) {
      this.rows[i * ROW] =
        time - ((i + 1) * (time - this.time(count))) / Math.max(count + 1, (time - this.time(count)) / interval);
    }
  }

  /** The true motion at `time`. Returns false if the snapshots held do not span it. */
  sample(time: number, out: Motion): boolean {
    const before = Math.max(1, this.indexAt(time));
    if (before >= this.length || time > this.time(0)) return false;
    hermite(out, this.rows, before * ROW, (before - 1) * ROW, time);
    return true;
  }

  /** The median gap, so that neither a loss nor a pause counts. The last estimate votes until three gaps can. */
  private measureInterval(): void {
    const known = Math.min(this.length - 1, gaps.length);
    const count = known < 3 ? known + 1 : known;
    for (let i = 0; i < count; i++) {
      const gap = i < known ? this.time(i) - this.time(i + 1) : this.measuredInterval;
      let at = i;
      for (; at > 0 && gaps[at - 1] > gap; at--) gaps[at] = gaps[at - 1];
      gaps[at] = gap;
    }
    this.measuredInterval = Math.max(SHORTEST_INTERVAL_MS, gaps[(count - 1) >> 1]);
  }
}
