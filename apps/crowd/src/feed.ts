import type { Vec3 } from '@ghostline/core';
import { createLink } from '@ghostline/lab/link';
import { origin, placeOf } from './track.js';

const INTERVAL_MS = 100;
/** The cars take turns in this many packets, so that no frame has all the snapshots to take. */
const PACKETS = 10;

interface CarSnapshot {
  id: number;
  time: number;
  position: Vec3;
  velocity: Vec3;
}

/** Stands in for a server and its network. */
export class Feed {
  /** What the last `poll` found, at its start. The objects are reused, so that the page's garbage is not timed. */
  readonly arrived: CarSnapshot[] = [];
  /** A packet is only its number, as its cars can be worked out on arrival. */
  readonly link = createLink<number>();
  private sent = 0;

  /** Returns how many snapshots of the first `cars` cars have arrived since the last call. */
  poll(now: number, cars: number): number {
    const spacing = INTERVAL_MS / PACKETS;
    for (; this.sent * spacing <= now; this.sent++) this.link.send(this.sent, this.sent * spacing);
    let count = 0;
    for (const { message, sentAt } of this.link.receive(now)) {
      for (let id = message % PACKETS; id < cars; id += PACKETS) this.fill(count++, id, sentAt);
    }
    return count;
  }

  private fill(index: number, id: number, time: number): void {
    this.arrived[index] ??= { id, time, position: origin(), velocity: origin() };
    const snapshot = this.arrived[index];
    snapshot.id = id;
    snapshot.time = time;
    const position = placeOf(id, time, snapshot.position);
    // From where it was a millisecond before.
    const velocity = placeOf(id, time - 1, snapshot.velocity);
    velocity.x = 1000 * (position.x - velocity.x);
    velocity.z = 1000 * (position.z - velocity.z);
  }
}
