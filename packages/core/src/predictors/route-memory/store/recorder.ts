import { isNumber } from '../../../check.js';
import { distance, length, lerp, rate, vec3 } from '../../../math/vector.js';
import type { History } from '../../../types/predictor.js';
import type { Memory } from './memory.js';
import { Trail } from './trail.js';

/** Faster snapshots are thinned to this spacing: they would fill the memory and add little. */
const SPACING_MS = 60;
/** That spacing is also held in the receiver's own time, but for a backlog of this many ms, as after a lag spike. */
const BACKLOG_MS = 12_000;
/** At most this many snapshots wait for late ones, as the history holds only a few more. */
const MOST_WAITING = 10;
/** A longer hole, or a longer stop, breaks the trail: nobody should be predicted to repeat either. */
const LONGEST_HOLE_MS = 1500;
/** An entity that finds no free slot asks again this often, and then gets one that is idle, or has had its turn. */
const ASK_EVERY_MS = 1000;
const IDLE_MS = 3000;
const SAMPLES_PER_TURN = 1200;

const [earlier, position, later, velocity] = [vec3(), vec3(), vec3(), vec3()];

/** Writes one entity's snapshots into the memory, a little behind, so that late ones still find their place. */
export class Recorder {
  /** The owner of this entity's trails. It is not the recorder, which the trails would keep alive. */
  readonly owner = {};
  readonly #memory: Memory;
  #slot = 0;
  #recordedTo = -Infinity;
  /** These two are on the receiver's clock. */
  #refusedAt = Number.NaN;
  #budgetUsedTo = -Infinity;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  breakTrail(): void {
    const trail = this.#trail();
    if (trail) trail.isClosed = true;
    this.#recordedTo = -Infinity;
  }

  record(history: History, isMoving: boolean): void {
    if (!this.#trail() && !(isMoving && this.#takeSlot(history.changedAt))) {
      this.#recordedTo = -Infinity;
      return;
    }
    const newest = history.time(0);
    // What came before this recorder began was another's to record, and may be of a level since cleared.
    if (this.#recordedTo === -Infinity) this.#recordedTo = newest - SPACING_MS;
    // A sample needs a neighbour on each side, for its tangent.
    for (let i = Math.min(history.indexAt(this.#recordedTo), history.length - 2); i >= 1; i--) {
      const time = history.time(i);
      if (time < this.#recordedTo + SPACING_MS) continue;
      if (time > newest - history.lateness && i < MOST_WAITING) return;
      this.#recordedTo = time;
      if (this.#mayWrite(history.changedAt)) this.#write(history, i);
    }
  }

  #trail(): Trail | undefined {
    const trail = this.#memory.recording[this.#slot];
    return trail?.owner === this.owner && !trail.isClosed ? trail : undefined;
  }

  /** A sender whose clock runs fast must not push everyone else's routes out of the memory. */
  #mayWrite(now: number): boolean {
    // A receiver's clock that has been set back starts with a full budget.
    const usedTo = this.#budgetUsedTo > now ? -Infinity : this.#budgetUsedTo;
    const due = Math.max(usedTo, now - BACKLOG_MS) + SPACING_MS;
    if (due <= now) this.#budgetUsedTo = due;
    return due <= now;
  }

  #write(history: History, i: number): void {
    const time = history.time(i);
    const before = time - history.time(i + 1);
    const after = history.time(i - 1) - time;
    const longestHole = Math.max(LONGEST_HOLE_MS, 2.5 * history.interval);
    if (distance(history.position(i + 1, earlier), history.position(i - 1, later)) === 0) return;
    // Between two stamps that nearly coincide, the speed means nothing.
    if (Math.max(before, after) > longestHole || Math.min(before, after) < history.interval / 4) return;

    let trail = this.#trail() as Trail;
    if (time - trail.endTime > longestHole) trail = this.#beginTrail();
    trail.heardAt = history.changedAt;
    history.position(i, position);
    rate(earlier, earlier, position, before / 1000);
    rate(later, position, later, after / 1000);
    lerp(velocity, earlier, later, before / (before + after));
    // Whatever is saved must load again.
    if (isNumber(length(position) + length(velocity))) this.#memory.append(trail, time, position, velocity);
  }

  #takeSlot(now: number): boolean {
    const waited = Math.abs(now - this.#refusedAt);
    if (waited < ASK_EVERY_MS) return false;
    const trails = this.#memory.recording as Trail[];
    let slot = trails.findIndex((trail) => !trail || trail.isClosed);
    // Only one that has waited may take another's, so that a stream of short-lived ids takes none.
    if (slot < 0 && waited > 0) slot = trails.findIndex((trail) => Math.abs(now - trail.heardAt) > IDLE_MS);
    if (slot < 0 && waited > 0) slot = trails.findIndex((trail) => trail.count >= SAMPLES_PER_TURN);
    this.#refusedAt = slot < 0 ? now : Number.NaN;
    if (slot < 0) return false;
    this.#slot = slot;
    this.#beginTrail().heardAt = now;
    return true;
  }

  #beginTrail(): Trail {
    const trail = new Trail(this.owner);
    this.#memory.recording[this.#slot] = trail;
    return trail;
  }
}
