import { CONTACT_ROUND_TRIP, SNAPSHOT_TICKS } from '../protocol/limits.js';
import type { SeeThroughReason } from '../protocol/messages.js';
import { ticksIn } from '../sim/ticks.js';

/** A player who was too far must come this many ms inside the limit, so that one near it does not flicker. */
const HYSTERESIS = 30;
/** A car collides only in ticks for which its input is in time. Missing this many of late makes it see-through. */
const MOST_LATE_TICKS = SNAPSHOT_TICKS;
/** Each tick in time makes up for this share of a late one, so being a little late all the time hides nothing. */
const RECOVERY = 0.1;
/** A car stays see-through for this long after late inputs, or after being put back on the road. */
const HOLD = ticksIn(2);

/** Whether one player's car is solid. */
export class ContactStatus {
  /** Undefined while it is solid. */
  seeThrough: SeeThroughReason | undefined = 'joining';
  /** Undefined until the client has reported a round trip. One that never does cannot predict contact either. */
  isFar: boolean | undefined;
  #lateTicks = 0;
  #lateUntil = 0;
  #resetUntil = 0;

  reportRoundTrip(roundTrip: number): void {
    this.isFar = roundTrip > CONTACT_ROUND_TRIP - (this.isFar ? HYSTERESIS : 0);
  }

  notePutBack(tick: number): void {
    this.#resetUntil = tick + HOLD;
  }

  /** Call it once a tick. `isClear` says whether the car could turn solid where it is. */
  update(tick: number, isLate: boolean, isClear: () => boolean): void {
    // A player who has only just connected has had no time to send inputs.
    if (this.isFar === undefined) return;
    this.#lateTicks = isLate ? Math.min(this.#lateTicks + 1, MOST_LATE_TICKS) : Math.max(0, this.#lateTicks - RECOVERY);
    if (this.#lateTicks >= MOST_LATE_TICKS) this.#lateUntil = tick + HOLD;

    if (this.isFar) this.seeThrough = 'latency';
    else if (tick < this.#resetUntil) this.seeThrough = 'joining';
    else if (tick < this.#lateUntil) this.seeThrough = 'lateInputs';
    else if (this.seeThrough) this.seeThrough = !isLate && isClear() ? undefined : 'joining';
  }
}
