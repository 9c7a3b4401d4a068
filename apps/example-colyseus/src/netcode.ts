import { Callbacks, type Room } from '@colyseus/sdk';
import type { Remotes } from '@ghostline/core';
import type { Race } from './state.js';

/** Feeds a room's cars to `remotes`. In each frame, call `remotes.update(room.clock.renderNow())`. */
export function bindRoom(room: Room<unknown, Race>, remotes: Remotes): void {
  let before = -Infinity;
  room.onStateChange(({ time, cars }) => {
    for (const [id, { x, z, vx, vz, heading, jumpedAt }] of cars) {
      const snapshot = { time, position: [x, 0, z], velocity: [vx, 0, vz], rotation: heading };
      remotes.receive(id, { ...snapshot, teleport: jumpedAt > before }, room.clock.renderNow());
    }
    before = time;
  });
  Callbacks.get(room).onRemove('cars', (_, id) => remotes.remove(id));
}
