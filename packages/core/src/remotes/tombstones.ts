import type { SenderTiming } from '../timing/index.js';
import type { Observation } from '../types/predictor.js';

/** At this many, the oldest removal is forgotten. */
const MOST_REMEMBERED = 20_000;
/** A sender may come back with its clock reset, so only a time or an arrival this near can be a late packet. */
const LATE_MS = 10_000;

/** A removal. Its first three times are on the clock of the entity's snapshots, and the other on that of arrivals. */
export type Tombstone = readonly [
  /** The moment of removal, as seen here. */
  time: number,
  /** The earliest that the sender can have removed it, as that news also took time to come. */
  earliest: number,
  isShared: boolean,
  removedAt: number,
];

/** What to remember of an entity that ends `now`, on the clock of arrivals, or ended at `time` on its timeline. */
export function tombstoneOf(timing: SenderTiming, now: number, time?: number): Tombstone {
  const { counter, fit, cadence, epoch, arrivedAt } = timing;
  const earliest = cadence.newest + now - arrivedAt;
  // A snapshot with no time is judged by its arrival.
  const origin = counter ? earliest - now : epoch;
  const present = Math.max(timing.timeAt(now), cadence.newest);
  return [(time ?? present) - origin, (time ?? earliest) - origin, !fit, now];
}

/** Remembers removed entities, so that a snapshot still on its way does not bring one back. */
export class Tombstones {
  readonly #byId = new Map<string, Tombstone>();

  add(id: string, tombstone: Tombstone): void {
    this.#byId.delete(id);
    this.#byId.set(id, tombstone);
    if (this.#byId.size > MOST_REMEMBERED) this.#byId.delete(this.#byId.keys().next().value as string);
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  /** The time before which snapshots belong to the id's last life, judging by the first of a new one. */
  endOf(id: string, { time, teleport }: Observation, arrivedAt: number): number {
    const tombstone = this.#byId.get(id);
    if (!tombstone) return -Infinity;
    const [removed, earliest, isShared, removedAt] = tombstone;
    const waited = arrivedAt - removedAt;
    const wasReset = waited < -LATE_MS || (!isShared && Math.max(earliest - time, waited) > LATE_MS);
    // A pooled id is used again at once, and says so with a teleport.
    return wasReset ? -Infinity : teleport ? earliest : removed;
  }
}
