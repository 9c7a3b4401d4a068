/** This many snapshots in a row, over at least this long, show that a sender's clock has changed. */
const SNAPSHOTS_NEEDED = 3;
const SPAN_NEEDED_MS = 150;

/**
 * Tells a new clock, as after a restart or with a new owner, from packets that are only late. Both bring times that do
 * not fit. Only a new clock brings one after another, in order, all off by about the same.
 */
export class ClockChange {
  #count = 0;
  #since = 0;
  #time = 0;
  #offBy = 0;

  /** Takes each snapshot, with the ms by which it is off the clock. Returns whether that clock has changed. */
  observe(time: number, arrivedAt: number, offBy: number, isMisfit: boolean): boolean {
    const agrees = time > this.#time && Math.abs(offBy - this.#offBy) < Math.abs(this.#offBy) / 4;
    if (this.#count > 0 && agrees) this.#count++;
    else {
      this.#count = Number(isMisfit);
      this.#since = arrivedAt;
      this.#offBy = offBy;
    }
    this.#time = time;
    return this.#count >= SNAPSHOTS_NEEDED && arrivedAt - this.#since >= SPAN_NEEDED_MS;
  }
}
