// For games on Colyseus. `bind-room.ts` turns each patch of a room's state into snapshots and despawns, and
// `latency.ts` tells how late they arrive. `room.ts` describes the little that they use of a room, so nothing here
// imports Colyseus.
export type { BindRoomOptions, RoomRemotes, RoomTiming } from './bind-room.js';
export { bindRoom } from './bind-room.js';
export type { ColyseusRoom } from './room.js';
