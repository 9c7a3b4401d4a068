export type { JoinRequest, RoomSettings } from '../protocol/join.js';
export { readJoinRequest } from '../protocol/join.js';
export { CLOSE, LONGEST_MESSAGE } from '../protocol/limits.js';
export type { Reading } from '../protocol/messages.js';
export { TICK_MS } from '../sim/ticks.js';
export type { Peer, PeerEvents, Room, RoomOptions } from './room.js';
export { createRoom } from './room.js';
export type { RaceDivergence, TwinSettings } from './twin-driver.js';
