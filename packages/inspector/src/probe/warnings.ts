import type { Pose } from '@ghostline/core';

/** With no `update` for this many ms of arrivals, nothing is being drawn. */
const LONGEST_FRAME = 2000;
/** Clocks that are synced still differ by a few ms. */
const CLOCK_SLACK = 50;
/** A bad network reorders a few snapshots, but not this share of them. */
const MOST_UNUSED = 0.25;
const FEWEST_JUDGED = 8;

interface EntityFacts {
  status: Pose['status'] | undefined;
  /** Whether it is meant to fall silent, or is not drawn from its snapshots. */
  mayRest: boolean;
  /** Of its quickest recent snapshot, if their times are taken to be on a shared clock. */
  sharedTransit: number | undefined;
  /** Counts of its recent snapshots: those accepted, and those that were late or repeated. */
  accepted: number;
  unused: number;
}

export function entityWarnings({ status, mayRest, sharedTransit = 0, accepted, unused }: EntityFacts): string[] {
  const all = accepted + unused;
  return [
    status === 'stale' &&
      !mayRest &&
      'No snapshots are coming, so it is stale. If it has left, call remove or despawn.',
    sharedTransit < -CLOCK_SLACK &&
      'Its snapshots arrive before their "time". Stamp them and their arrivals by one clock, or set "latency".',
    all >= FEWEST_JUDGED &&
      unused > MOST_UNUSED * all &&
      'Many of its snapshots are late or repeated. Give each a new "time", and each entity an id of its own.',
  ].filter((warning) => warning !== false);
}

/** `undrawnFor` is for how many ms snapshots have come with no `update`. */
export const gameWarnings = (undrawnFor: number): string[] =>
  undrawnFor > LONGEST_FRAME ? ['Snapshots are coming, but update is not being called, so nothing moves.'] : [];
