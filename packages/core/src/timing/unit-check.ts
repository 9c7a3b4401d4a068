/** The check ends when this many more gaps say one thing than the other. */
const VOTES_NEEDED = 8;
/** No game sends this often, in ms, or starts in such slow motion. */
const SHORTEST_GAP = 3;
const SLOWEST_RATE = 1 / 6;

/** Notices that a sender's first times count something longer than milliseconds. */
export class UnitCheck {
  #votes = 0;
  #first: [time: number, arrivedAt: number] | undefined;
  #time = Number.NaN;
  #arrivedAt = 0;

  /** Takes the newest snapshot. Returns the likely unit, once, if it is not ms. */
  observe(time: number, arrivedAt: number): string | undefined {
    if (Math.abs(this.#votes) === VOTES_NEEDED) return;
    const gap = time - this.#time;
    if (gap > 0) this.#votes += gap <= Math.max(SHORTEST_GAP, SLOWEST_RATE * (arrivedAt - this.#arrivedAt)) ? 1 : -1;
    this.#first ??= [time, arrivedAt];
    this.#time = time;
    this.#arrivedAt = arrivedAt;
    if (this.#votes < VOTES_NEEDED) return;
    const perSecond = Math.round((1000 * (time - this.#first[0])) / (arrivedAt - this.#first[1]));
    return gap < 1 || perSecond < 3 ? 'seconds' : `ticks, about ${perSecond} a second`;
  }
}
