/** A time that is repeated on the cadence for this many intervals, and this many ms, is a paused game. */
const PAUSED_INTERVALS = 2.5;
const PAUSED_MS = 250;

/** Notices a game that goes on sending while its time stands still. */
export class Pause {
  isOn = false;
  #repeats = 0;

  /** Takes each snapshot: whether it has the newest time again, and the ms since that time first came. */
  observe(isRepeat: boolean, waited: number, interval: number): void {
    this.#repeats = isRepeat ? this.#repeats + 1 : 0;
    const intervals = waited / interval;
    // Senders repeat a snapshot that may have been lost, too, but at a pace of their own.
    const isOnCadence = intervals > PAUSED_INTERVALS && Math.abs(intervals / this.#repeats - 1) < 0.4;
    this.isOn = isRepeat && (this.isOn || (isOnCadence && waited > PAUSED_MS));
  }
}
