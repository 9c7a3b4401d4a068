/** Every reading is of this many ms before now. */
export const WINDOW = 4000;
/** At this many, the oldest arrival leaves the window early. */
const MOST_ARRIVALS = 256;

export const mean = (values: readonly number[]): number | undefined =>
  values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;

const steps = (values: readonly number[]): number[] => values.slice(1).map((value, i) => value - values[i]);

/** When some snapshots lately arrived. A transit is an arrival less the snapshot's time, or NaN if it has none. */
export class Arrivals {
  #recent: { at: number; transit: number }[] = [];

  add(at: number, transit: number): void {
    const recent = this.#recent;
    recent.push({ at, transit });
    while (recent.length > MOST_ARRIVALS || Math.abs(at - recent[0].at) > WINDOW) recent.shift();
  }

  get leastTransit(): number {
    return this.#recent.reduce((least, { transit }) => Math.min(least, transit), Infinity);
  }

  count(now: number): number {
    return this.#within(now).length;
  }

  /** Per second. It falls once the next snapshot is overdue. */
  rate(now: number): number {
    const times = this.#within(now).map(({ at }) => at);
    const gap = mean(steps(times));
    if (!gap) return (1000 * times.length) / WINDOW;
    const gaps = times.length - 1;
    return (1000 * gaps) / Math.max(gaps * gap, now - times[0] - gap);
  }

  /** In ms: the mean change in transit or, with no times, the mean distance of a gap from the median gap. */
  jitter(now: number): number | undefined {
    const recent = this.#within(now);
    const changes = steps(recent.map(({ transit }) => transit));
    if (!changes.some(Number.isNaN)) return mean(changes.map(Math.abs));
    const gaps = steps(recent.map(({ at }) => at)).sort((a, b) => a - b);
    return mean(gaps.map((gap) => Math.abs(gap - gaps[gaps.length >> 1])));
  }

  #within(now: number): { at: number; transit: number }[] {
    return this.#recent.filter(({ at }) => now - at <= WINDOW);
  }
}
