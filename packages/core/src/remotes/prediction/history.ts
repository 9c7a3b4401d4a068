import { hermite, POSITION, ROW, VELOCITY } from '../../math/hermite.js';
import type { Motion } from '../../math/motion.js';
import { doubles } from '../../math/shape.js';
import { load, store, type Vec3 } from '../../math/vector.js';
import type { History } from '../../types/predictor.js';

/** A history holds the fewer rows, unless they do not reach this many ms further back than anything has needed. */
const FEWEST_ROWS = 9;
const MOST_ROWS = 16;
const SPARE_REACH_MS = 500;

export class SnapshotHistory implements History {
  length = 0;
  lateness = 0;
  changedAt = -Infinity;
  /** Rows of a motion table, newest first. */
  #rows = doubles(FEWEST_ROWS * ROW);
  readonly #timing: Pick<History, 'interval'>;
  readonly #teleports: Pick<History, 'topSpeed'>;

  constructor(timing: Pick<History, 'interval'>, teleports: Pick<History, 'topSpeed'>) {
    this.#timing = timing;
    this.#teleports = teleports;
  }

  get interval(): number {
    return this.#timing.interval;
  }

  get topSpeed(): number {
    return this.#teleports.topSpeed;
  }

  time(index: number): number {
    return this.#rows[index * ROW];
  }

  position(index: number, out: Vec3): Vec3 {
    return load(out, this.#rows, index * ROW + POSITION);
  }

  velocity(index: number, out: Vec3): Vec3 {
    return load(out, this.#rows, index * ROW + VELOCITY);
  }

  indexAt(time: number): number {
    let index = 0;
    while (index < this.length && this.time(index) > time) index++;
    return index;
  }

  sample(time: number, out: Motion): boolean {
    const before = Math.max(1, this.indexAt(time));
    if (before >= this.length || time > this.time(0)) return false;
    hermite(out, this.#rows, before * ROW, (before - 1) * ROW, time);
    return true;
  }

  /** `behind` is how many ms behind its snapshots the entity is drawn. */
  insert(time: number, position: Vec3, velocity: Vec3, behind: number): void {
    const at = this.indexAt(time) * ROW;
    let rows = this.#rows;
    this.lateness = at > 0 ? Math.max(this.lateness, rows[0] - time) : this.lateness * 0.995;
    const isFull = this.length === FEWEST_ROWS && rows.length < MOST_ROWS * ROW;
    if (isFull && rows[0] - this.time(FEWEST_ROWS - 1) < Math.max(this.lateness, behind) + SPARE_REACH_MS) {
      rows = this.#rows = rows.concat(doubles((MOST_ROWS - FEWEST_ROWS) * ROW));
    }
    if (at === rows.length) return;
    if (this.length * ROW < rows.length) this.length++;
    for (let i = this.length * ROW - 1; i >= at + ROW; i--) rows[i] = rows[i - ROW];
    rows[at] = time;
    store(rows, at + POSITION, position);
    store(rows, at + VELOCITY, velocity);
  }
}
