import { RoundTrips } from '../timing/index.js';
import type { ColyseusRoom } from './room.js';

const PING_INTERVAL_MS = 1000;
/** A room times one ping at once, so the next waits for the reply. But the game's own ping may have taken that. */
const PING_TIMEOUT_MS = 10_000;

/** One for each room, however many of its collections are bound: two would take each other's pings. */
const trackers = /*@__PURE__*/ new WeakMap<object, () => number>();

/** Follows the one-way delay from a room, in ms: by its clock, which times inputs, or else by pings. */
function trackLatency(room: ColyseusRoom<unknown>): () => number {
  const pings = new RoundTrips();
  let nextPingAt = -Infinity;

  function pingIfDue(): void {
    const now = room.clock.now();
    if (now < nextPingAt || room.clock.smoothedRtt() > 0) return;
    nextPingAt = now + PING_TIMEOUT_MS;
    room.ping((roundTrip) => {
      pings.add(now, now + roundTrip);
      nextPingAt = now + PING_INTERVAL_MS;
    });
  }

  pingIfDue();
  room.onStateChange(pingIfDue);
  return () => (room.clock.smoothedRtt() || pings.typical) / 2;
}

export function latencyOf(room: ColyseusRoom<unknown>): () => number {
  const tracker = trackers.get(room) ?? trackLatency(room);
  trackers.set(room, tracker);
  return tracker;
}
