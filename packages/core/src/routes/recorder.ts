import { isNumber } from '../check.js';
import { distance, length, lerp, rate, vec3 } from '../math/vector.js';
import type { History } from '../predictors/predictor.js';
import { HISTORY_CAPACITY } from '../remotes/history.js';
import { type Memory, Trail } from './memory.js';

/** Faster snapshots are thinned to this spacing: they would fill the memory and add little. */
const SPACING_MS = 60;
/** A longer hole, or a longer stop, breaks the trail: nobody should be predicted to repeat either. */
const LONGEST_HOLE_MS = 1500;
/** A trail this long gives up its seat to an entity that waits, and so does one idle for `IDLE_MS`. */
const SAMPLES_PER_TURN = 1200;
const IDLE_MS = 3000;

const [earlier, position, later, velocity] = [vec3(), vec3(), vec3(), vec3()];

/** Writes one entity's snapshots into the memory, a little behind, so that late ones still find their place. */
export class Recorder {
  private trail: Trail | undefined;
  private recordedTo = -Infinity;
  private lateness = 0;
  /** While all seats are taken: the one being watched, and what it held when the watch began. */
  private watchedSeat = 0;
  private watchedCount = -1;
  private watchedSince = 0;

  constructor(private readonly memory: Memory) {}

  noteLateness(ms: number): void {
    this.lateness = Math.max(this.lateness, ms);
  }

  breakTrail(): void {
    if (this.trail) this.trail.isClosed = true;
    this.recordedTo = -Infinity;
    this.watchedCount = -1;
  }

  record(history: History): void {
    this.lateness *= 0.995;
    // What came before this recorder began was another's to record, and may be of a level since cleared.
    if (this.recordedTo === -Infinity) this.recordedTo = history.time(0) - SPACING_MS;
    // A sample needs a neighbour on each side, for its tangent.
    for (let i = history.length - 2; i >= 1; i--) {
      const time = history.time(i);
      if (time < this.recordedTo + SPACING_MS) continue;
      if (time > history.time(0) - this.lateness && i < HISTORY_CAPACITY - 6) return;
      this.recordedTo = time;
      this.write(history, i);
    }
  }

  private write(history: History, i: number): void {
    const time = history.time(i);
    const [before, after] = [time - history.time(i + 1), history.time(i - 1) - time];
    const longestHole = Math.max(LONGEST_HOLE_MS, 2.5 * history.interval);
    history.position(i, position);
    if (distance(history.position(i + 1, earlier), history.position(i - 1, later)) === 0) return;
    if (Math.max(before, after) > longestHole) return;
    rate(earlier, earlier, position, before / 1000);
    rate(later, position, later, after / 1000);
    lerp(velocity, earlier, later, before / (before + after));
    // Whatever is saved must load again.
    if (!isNumber(length(position) + length(velocity))) return;

    if (this.trail && time - this.trail.endTime > longestHole) this.trail.isClosed = true;
    if (!this.trail || this.trail.isClosed) this.trail = this.takeSeat(time);
    if (this.trail) this.memory.append(this.trail, time, position, velocity);
  }

  private takeSeat(time: number): Trail | undefined {
    const { seats, era } = this.memory;
    let seat = seats.findIndex((trail) => !trail || trail.isClosed);
    if (seat < 0) {
      if (this.watchedCount >= 0 && time - this.watchedSince < IDLE_MS) return undefined;
      const watched = seats[this.watchedSeat] as Trail;
      if (watched.count !== this.watchedCount && watched.count < SAMPLES_PER_TURN) {
        this.watchedSeat = this.memory.nextSeatToWatch();
        this.watchedCount = (seats[this.watchedSeat] as Trail).count;
        this.watchedSince = time;
        return undefined;
      }
      watched.isClosed = true;
      seat = this.watchedSeat;
    }
    this.watchedCount = -1;
    seats[seat] = new Trail(this, era);
    return seats[seat];
  }
}
