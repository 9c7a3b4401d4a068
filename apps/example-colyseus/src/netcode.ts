import type { Room } from '@colyseus/sdk';
import { createRemotes, type Remotes, type RemotesOptions } from '@ghostline/core';
import { bindRoom } from '@ghostline/core/colyseus';
import type { Race } from './state.js';

/** Makes remotes that follow a room's cars. In each frame, call `remotes.update(performance.now())`. */
export function followCars(room: Room<unknown, Race>, options: RemotesOptions): Remotes {
  return bindRoom(room, {
    create: (roomOptions) => createRemotes({ ...roomOptions, ...options }),
    collection: (state) => state.cars,
    snapshot: ({ x, z, vx, vz, heading, wasReset }) => ({
      time: room.state.time,
      position: [x, 0, z],
      velocity: [vx, 0, vz],
      rotation: heading,
      teleport: wasReset,
    }),
  });
}
