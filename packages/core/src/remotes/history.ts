import { hermite, POSITION, ROW, VELOCITY } from '../math/hermite.js';
import type { Motion } from '../math/motion.js';
import { doubles } from '../math/shape.js';
import { load, store, type Vec3, vec3 } from '../math/vector.js';
import type { History } from '../types/predictor.js';
import { CHANGED_AT, field, type State } from './state.js';

/** A history holds the fewer rows, unless they do not reach this many ms further back than anything has needed. */
const FEWEST_ROWS = 9;
export const MOST_ROWS = 16;
const SPARE_REACH_MS = 500;
const ASSUMED_INTERVAL_MS = 100;
export const SHORTEST_INTERVAL_MS = 4;

const MEASURED_INTERVAL = field(1, ASSUMED_INTERVAL_MS);
const LATENESS = field();

const blank = doubles(MOST_ROWS * ROW);
const STILL = vec3();
const gaps = new Float64Array(7);

export class SnapshotHistory implements History {
  length = 0;
  declaredInterval: number | undefined;
  #rows = blank.slice(0, FEWEST_ROWS * ROW);
  readonly #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  get interval(): number {
    return this.declaredInterval ?? this.#state[MEASURED_INTERVAL];
  }

  /** How far back, in ms, the history has lately been changed, by late snapshots or by a burst. */
  get lateness(): number {
    return this.#state[LATENESS];
  }

  /** When the newest snapshot took effect, on the receiver's clock, which no sender can hurry. */
  get changedAt(): number {
    return this.#state[CHANGED_AT];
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

  /** The index of the newest snapshot at or before `time`, or `length` if there is none. */
  indexAt(time: number): number {
    let index = 0;
    while (index < this.length && this.time(index) > time) index++;
    return index;
  }

  /** `behind` is how many ms behind its snapshots the entity is drawn. */
  insert(time: number, position: Vec3, velocity: Vec3, behind = 0): void {
    const state = this.#state;
    const at = this.indexAt(time) * ROW;
    let rows = this.#rows;
    state[LATENESS] = at > 0 ? Math.max(state[LATENESS], rows[0] - time) : state[LATENESS] * 0.995;
    const isFull = this.length === FEWEST_ROWS && rows.length < blank.length;
    if (isFull && rows[0] - this.time(FEWEST_ROWS - 1) < Math.max(state[LATENESS], behind) + SPARE_REACH_MS) {
      rows = this.#rows = rows.concat(blank.slice(rows.length));
    }
    if (at === rows.length) return;
    if (this.length * ROW < rows.length) this.length++;
    for (let i = this.length * ROW - 1; i >= at + ROW; i--) rows[i] = rows[i - ROW];
    rows[at] = time;
    store(rows, at + POSITION, position);
    store(rows, at + VELOCITY, velocity);
    if (this.length > 1) measureInterval(state, this);
  }

  /** Moves the `count` newest snapshots back, until they lead up to `time` evenly from `since`, or an interval apart. */
  spreadBefore(time: number, count: number, since: number): void {
    const rows = this.#rows;
    // A measured interval has room to grow, or bursts would confirm it for ever.
    const widest = this.declaredInterval ?? this.interval * (since > -Infinity ? 1.25 : 1);
    // The stamp before the burst may have been evened out to a time that has yet to come.
    const spacing = time > since ? Math.min(widest, (time - since) / (count + 1)) : widest;
    for (let i = 0; i < this.length; i++) {
      const spread = time - (i + 1) * spacing;
      // Whatever lay before the burst makes room for it.
      if (i < count || rows[i * ROW] > spread + 1e-6) rows[i * ROW] = spread;
    }
    this.#state[LATENESS] = Math.max(this.lateness, (count + 1) * spacing);
  }

  /** Leaves only a rest at `position`, one interval before `time`. */
  beginAgain(time: number, position: Vec3): void {
    const state = this.#state;
    // Pause upon pause may only mean that the interval is taken to be too short, which no gap would then correct.
    const measured = state[MEASURED_INTERVAL];
    if (this.length < 3) state[MEASURED_INTERVAL] = Math.max(measured, Math.min(2 * measured, ASSUMED_INTERVAL_MS));
    this.length = 0;
    this.insert(time - this.interval, position, STILL);
  }

  /** The true motion at `time`. Returns false if the snapshots held do not span it. */
  sample(time: number, out: Motion): boolean {
    const before = Math.max(1, this.indexAt(time));
    if (before >= this.length || time > this.time(0)) return false;
    hermite(out, this.#rows, before * ROW, (before - 1) * ROW, time);
    return true;
  }
}

/** The median gap, so that neither a loss nor a pause counts. The last estimate votes until three gaps can. */
function measureInterval(state: State, history: History): void {
  const known = Math.min(history.length - 1, gaps.length);
  const count = known < 3 ? known + 1 : known;
  for (let i = 0; i < count; i++) {
    const gap = i < known ? history.time(i) - history.time(i + 1) : state[MEASURED_INTERVAL];
    let at = i;
    for (; at > 0 && gaps[at - 1] > gap; at--) gaps[at] = gaps[at - 1];
    gaps[at] = gap;
  }
  state[MEASURED_INTERVAL] = Math.max(SHORTEST_INTERVAL_MS, gaps[(count - 1) >> 1]);
}
