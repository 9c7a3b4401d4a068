import type { MatchState } from './game/index.js';

/** Inputs go up as binary packets. All else is JSON. */
export type ToServer = { sentAt: number };

export type ToClient =
  { type: 'pong'; sentAt: number; time: number } | { type: 'state'; player: string; ack: number; state: MatchState };
