import type { History, Observation } from '../../types/predictor.js';

/** The silence that is driven through. A line stays true for long, but a constant speed does not. */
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

  note({ time, age, teleport }: Observation): void {
    const { interval } = this.history;
    const silence = time + age - this.last;
    this.restarts = teleport || silence > Math.max(HORIZON_MS, 3 * interval);
    this.elapsed = Math.max(0, silence) / 1000;
    this.age = age / 1000;
    this.interval = interval / 1000;
    this.last = time + age;
  }

  secondsAt(time: number): number {
    return (time - this.last) / 1000;
  }
}
