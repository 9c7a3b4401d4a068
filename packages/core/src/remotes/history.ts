import { hermite, POSITION, ROW, VELOCITY } from '../math/hermite.js';
import { load, store, type Vec3, vec3 } from '../math/vector.js';
import type { History, Motion } from '../predictors/predictor.js';
import { CHANGED_AT, field, type State } from './state.js';

/** At this many, the oldest snapshot is dropped. */
export const HISTORY_CAPACITY = 16;
const ASSUMED_INTERVAL_MS = 100;
export const SHORTEST_INTERVAL_MS = 4;

const MEASURED_INTERVAL = field(1, ASSUMED_INTERVAL_MS);
const LATENESS = field();
const ROWS = field(HISTORY_CAPACITY * ROW);

const STILL = vec3();
const gaps = new Float64Array(7);

export class SnapshotHistory implements History {
  length = 0;
  declaredInterval: number | undefined;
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
    return this.#state[ROWS + index * ROW];
  }

  position(index: number, out: Vec3): Vec3 {
    return load(out, this.#state, ROWS + index * ROW + POSITION);
  }

  velocity(index: number, out: Vec3): Vec3 {
    return load(out, this.#state, ROWS + index * ROW + VELOCITY);
  }

  /** The index of the newest snapshot at or before `time`, or `length` if there is none. */
  indexAt(time: number): number {
    let index = 0;
    while (index < this.length && this.time(index) > time) index++;
    return index;
  }

  insert(time: number, position: Vec3, velocity: Vec3): void {
    const index = this.indexAt(time);
    const state = this.#state;
    state[LATENESS] = index > 0 ? Math.max(state[LATENESS], state[ROWS] - time) : state[LATENESS] * 0.995;
    if (index === HISTORY_CAPACITY) return;
    const at = ROWS + index * ROW;
    state.copyWithin(at + ROW, at, ROWS + (HISTORY_CAPACITY - 1) * ROW);
    state[at] = time;
    store(state, at + POSITION, position);
    store(state, at + VELOCITY, velocity);
    this.length = Math.min(this.length + 1, HISTORY_CAPACITY);
    if (this.length > 1) measureInterval(state, this);
  }

  /** Moves the newest snapshots back, into the hole before them, until they lead up to `time` one interval apart. */
  spreadBefore(time: number): void {
    const { interval } = this;
    let count = 0;
    while (count < this.length && this.time(count) > time - (count + 0.5) * interval) count++;
    const hole = count < this.length ? time - this.time(count) : Infinity;
    const spacing = Math.min(interval, hole / (count + 1));
    for (let i = 0; i < count; i++) this.#state[ROWS + i * ROW] = time - (i + 1) * spacing;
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
    hermite(out, this.#state, ROWS + before * ROW, ROWS + (before - 1) * ROW, time);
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
