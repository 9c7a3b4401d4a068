/** At this many, the oldest removal is forgotten. */
const MOST_REMEMBERED = 20_000;
/** A sender with its own clock may come back with that clock reset, so only this near a stamp, or an arrival, can be a straggler. */
const STRAGGLING_MS = 10_000;

export interface Departure {
  /** The moment of removal, and the entity's newest stamp, on the clock of its snapshots. */
  time: number;
  newest: number;
  /** The last arrival before the removal. */
  arrivedAt: number;
  /** The moment of removal, on the clock of arrivals. */
  removedAt: number;
  onOwnClock: boolean;
}

/** Remembers removed entities, so that a snapshot still on its way does not bring one back. */
export class Departures {
  readonly #byId = new Map<string, Departure>();

  add(id: string, departure: Departure): void {
    this.#byId.delete(id);
    this.#byId.set(id, departure);
    if (this.#byId.size > MOST_REMEMBERED) this.#byId.delete(this.#byId.keys().next().value as string);
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  /** Whether a snapshot was made before the last removal of its entity. */
  forbids(id: string, time: number, arrivedAt: number): boolean {
    const gone = this.#byId.get(id);
    if (!gone) return false;
    const wasRewound =
      arrivedAt < gone.arrivedAt ||
      (gone.onOwnClock && Math.max(gone.newest - time, arrivedAt - gone.removedAt) > STRAGGLING_MS);
    if (wasRewound) this.#byId.delete(id);
    return !wasRewound && (time < gone.time || time <= gone.newest);
  }
}
