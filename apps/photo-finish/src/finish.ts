import type { Standing } from '@ghostline/race-kit/internal/duel';

/** Metres from the flying start. */
export const FINISH = 120;

export const CARS = [
  { name: 'Blue', colour: '#6fd3ff' },
  { name: 'Orange', colour: '#ffa94d' },
] as const;

/** Follows one view of the race, and freezes it at the instant when the first nose reaches the line. */
export class FinishCamera {
  standing: Standing | undefined;
  winner: number | undefined;

  see(now: Standing): void {
    if (this.winner !== undefined) return;
    const before = this.standing ?? now;
    this.standing = now;
    if (Math.max(...now) < FINISH) return;
    const reached = (car: number): number =>
      now[car] < FINISH ? 1 : (FINISH - before[car]) / (now[car] - before[car]);
    const share = before === now ? 1 : Math.min(reached(0), reached(1));
    const at = (car: number): number => before[car] + (now[car] - before[car]) * share;
    this.standing = [at(0), at(1)];
    this.winner = at(0) >= at(1) ? 0 : 1;
  }

  /** Such as "Blue by 0.42 m", or nothing before the finish. */
  get result(): string {
    if (this.winner === undefined || !this.standing) return '';
    return `${CARS[this.winner].name} by ${Math.abs(this.standing[0] - this.standing[1]).toFixed(2)} m`;
  }
}
