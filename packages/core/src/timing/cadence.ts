export const ASSUMED_INTERVAL_MS = 100;
const SHORTEST_INTERVAL_MS = 4;
const TIMES_KEPT = 16;
const GAPS_JUDGED = 7;

const gaps: number[] = [];

/** The latest times of a sender's snapshots, and the usual interval between them. */
export class Cadence {
  newest = -Infinity;
  interval = ASSUMED_INTERVAL_MS;
  /** Newest first. */
  readonly #times: number[] = [];

  has(time: number): boolean {
    return this.#times.includes(time);
  }

  /** Takes a time, in any order. */
  add(time: number): void {
    const times = this.#times;
    let at = Math.min(times.length, TIMES_KEPT);
    for (; at > 0 && times[at - 1] < time; at--) times[at] = times[at - 1];
    times[at] = time;
    this.newest = times[0];

    // The median, so that neither a loss nor a pause counts. The last estimate votes until three gaps can.
    const known = Math.min(times.length - 1, GAPS_JUDGED);
    const count = known < 3 ? known + 1 : known;
    for (let i = 0; i < count; i++) {
      const gap = i < known ? times[i] - times[i + 1] : this.interval;
      for (at = i; at > 0 && gaps[at - 1] > gap; at--) gaps[at] = gaps[at - 1];
      gaps[at] = gap;
    }
    this.interval = Math.max(SHORTEST_INTERVAL_MS, gaps[(count - 1) >> 1]);
  }
}
