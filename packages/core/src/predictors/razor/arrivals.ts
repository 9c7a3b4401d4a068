import type { History, Observation } from '../../types/predictor.js';

/** How long a car is extrapolated with no updates. A line stays true for long, but a constant speed does not. */
export const HORIZON_MS = 4000;

/** Keeps the time from which a tracker's fades count. */
export class Arrivals {
  /** As of the newest snapshot, in seconds: the time since the one before arrived, its own age, and the usual gap. */
  elapsed = 0;
  age = 0;
  interval = 0;
  /** Whether there is nothing to fade from. A stale car has halted, while its simulations have run on. */
  restarts = true;
  private last = 0;

  constructor(private readonly history: History) {}

  record({ time, age, teleport }: Observation): void {
    const { interval } = this.history;
    const gap = time + age - this.last;
    this.restarts = teleport || gap > Math.max(HORIZON_MS, 3 * interval);
    this.elapsed = Math.max(0, gap) / 1000;
    this.age = age / 1000;
    this.interval = interval / 1000;
    this.last = time + age;
  }

  secondsAt(time: number): number {
    return (time - this.last) / 1000;
  }
}
