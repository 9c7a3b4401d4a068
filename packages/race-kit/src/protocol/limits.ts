import { ticksIn } from '../sim/ticks.js';

export const PROTOCOL_VERSION = 1;

/** The server sends the state, and the truth, once in this many ticks. */
export const SNAPSHOT_TICKS = 6;
/** How long a car waits for its player's inputs, before those ticks are driven without them. */
export const GRACE_TICKS = ticksIn(3);
/** The most inputs in one message, and the furthest ahead of a car that one is kept. */
export const MOST_INPUTS = ticksIn(10);
/** The longest message that a client may send, in bytes. */
export const LONGEST_MESSAGE = 2048;
/** The longest round trip that a client may report, in ms. */
export const LONGEST_ROUND_TRIP = 4000;
/** In ms. A player with a longer round trip sees rivals too far from the truth for fair contact, and passes through them. */
export const CONTACT_ROUND_TRIP = 250;
export const LONGEST_NAME = 20;
/** How long a car is kept for a player whose connection is down, in ms. */
export const SEAT_HOLD = 20_000;

/** WebSocket close codes. A client tries again after any but `refused`. `unloaded` is from a page that may be reloading. */
export const CLOSE = { left: 1000, goingAway: 1001, refused: 4000, retry: 4001, unloaded: 4002 } as const;
