import { Client, type Room } from '@colyseus/sdk';
import { Race } from './state.js';

/** Joins a race by the first of these servers that answers. The room may be in any process that shares its Redis. */
export async function joinRace(servers: readonly string[]): Promise<Room<unknown, Race>> {
  const failures: unknown[] = [];
  for (const url of servers) {
    try {
      const room = await new Client(url).joinOrCreate('race', {}, Race);
      // The room keeps no seat for a player who drops, so there is nothing to go back to.
      room.reconnection.enabled = false;
      return room;
    } catch (error) {
      failures.push(error);
    }
  }
  throw new AggregateError(failures, `Could not join a race at ${servers.join(' or ')}`);
}
