import { ClockChange, type SenderTiming } from '../timing/index.js';

/** At this many, the oldest removal is forgotten. */
const MOST_REMEMBERED = 20_000;
/** A sender may come back with its clock reset, so only a time or an arrival this near can be a late packet. */
export const LATE_MS = 10_000;
/** A run of times from this long before the removal is no run of late packets, but a sender that has started again. */
const RESTART_MS = 1000;

/** The end of a life. A stamp is in ms on the clock of the entity's snapshots, or of arrivals if they have no time. */
export interface Tombstone {
  /** When it ended, as seen here. */
  stamp: number;
  /** The earliest that the sender can have ended it, as that news also took time to come. */
  earliestStamp: number;
  isShared: boolean;
  /** On the clock of arrivals. */
  removedAt: number;
  restart?: ClockChange;
}

/** For an entity whose end is known exactly, or that has had no snapshot to tell of its clock. */
export const tombstoneAt = (stamp: number, removedAt: number, isShared: boolean): Tombstone => ({
  stamp,
  earliestStamp: stamp,
  isShared,
  removedAt,
});

/** For an entity that is removed `now`, on the clock of arrivals. */
export function tombstoneOf(timing: SenderTiming, now: number): Tombstone {
  const { mode, cadence, epoch, arrivedAt } = timing;
  const earliest = cadence.newest + now - arrivedAt;
  const origin = mode === 'untimed' ? earliest - now : epoch;
  const present = Math.max(timing.timeAt(now), cadence.newest);
  return { stamp: present - origin, earliestStamp: earliest - origin, isShared: mode === 'shared', removedAt: now };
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

  /** The stamp up to which snapshots belong to the id's last life, judging by one that may be the first of a new one. */
  endOf(id: string, stamp: number, isTeleport: boolean, arrivedAt: number): number {
    const tombstone = this.#byId.get(id);
    if (!tombstone) return -Infinity;
    const { earliestStamp, isShared, removedAt } = tombstone;
    const waited = arrivedAt - removedAt;
    const behind = earliestStamp - stamp;
    tombstone.restart ??= new ClockChange();
    const hasRestarted = tombstone.restart.observe(stamp, arrivedAt, behind + waited, behind > RESTART_MS);
    if (hasRestarted || waited < -LATE_MS || (!isShared && Math.max(behind, waited) > LATE_MS)) return -Infinity;
    // A pooled id is used again at once, and says so with a teleport.
    return isTeleport ? earliestStamp : tombstone.stamp;
  }
}
