import { A_FUNCTION, checkOptions, demand } from '../check.js';
import type { EntityId } from '../types/remotes.js';
import { trackLatency } from './latency.js';
import type { ColyseusRoom } from './room.js';

/** The options that suit a room, for `createRemotes`, `createGhosts` and their like. */
export interface RoomOptions {
  /** Half the room's round trip, in ms. */
  latency: () => number;
  /** True for a room that sends no patch while nothing changes. */
  sendsOnChange: boolean;
}

/** The verbs that `bindRoom` calls. Every kind of remotes and ghosts has them. */
export interface RoomRemotes {
  /** Called for each entity in each patch. */
  receive(id: EntityId, snapshot: never, arrivedAt: number): unknown;
  /** Called when an entity leaves the collection. */
  despawn(id: EntityId): void;
  /** Called for each entity when the player leaves the room. */
  remove(id: EntityId): void;
}

/** The options of `bindRoom`. */
export interface BindRoomOptions<State, Item, Remotes extends RoomRemotes> {
  /** Makes the remotes, once: `createGhosts`, say, or a function that adds your own options to the room's. */
  create(options: RoomOptions): Remotes;
  /** Picks the entities out of the state: a `MapSchema`, or any other pairs of id and item. */
  collection(state: State): Iterable<readonly [EntityId, Item]> | undefined;
  /**
   * Reads an item's snapshot, or returns undefined to leave it out, as for the player's own. With no `time`, it gets
   * the patch's.
   */
  snapshot(item: Item, id: string): Parameters<Remotes['receive']>[1] | undefined;
}

const RULES = { create: A_FUNCTION, collection: A_FUNCTION, snapshot: A_FUNCTION };

/**
 * Makes remotes that follow a collection in a Colyseus room, on that room's clock, until the player leaves. Update them
 * in each frame as usual: plain remotes with `performance.now()`.
 *
 * @example
 * const remotes = bindRoom(room, {
 *   create: createRemotes,
 *   collection: (state) => state.players,
 *   snapshot: ({ x, y }, id) => (id === room.sessionId ? undefined : { position: [x, y] }),
 * });
 */
export function bindRoom<State, Item, Remotes extends RoomRemotes>(
  room: ColyseusRoom<State>,
  options: BindRoomOptions<State, Item, Remotes>,
): Remotes {
  demand(typeof room?.clock?.now === 'function', 'the room to bind', 'a joined room of @colyseus/sdk 0.18', room);
  checkOptions('bindRoom', options, RULES);
  const { create, collection, snapshot } = options;
  for (const [name, value] of Object.entries({ create, collection, snapshot })) {
    demand(value !== undefined, `the option "${name}" of bindRoom`, 'a function', value);
  }

  const isTimed = Boolean(room.clock.patchInterval?.());
  const remotes = create({ latency: trackLatency(room), sendsOnChange: !isTimed });
  demand(typeof remotes?.receive === 'function', 'what "create" returns', 'remotes or ghosts', remotes);
  let present = new Set<string>();

  function receivePatch(): void {
    const patchTime = room.clock.lastServerTime() || undefined;
    // Even where patches have a time, the first full state has none.
    if (isTimed && patchTime === undefined) return;
    const before = present;
    present = new Set();
    for (const [key, item] of collection(room.state) ?? []) {
      const id = String(key);
      const read = snapshot(item, id) as { time?: number } | undefined;
      if (!read) continue;
      present.add(id);
      remotes.receive(id, { ...read, time: read.time ?? patchTime } as never, room.clock.now());
    }
    for (const id of before) if (!present.has(id)) remotes.despawn(id);
  }

  // A quiet room may already have sent all that it has.
  if (room.state) receivePatch();
  room.onStateChange(receivePatch);
  room.onLeave(() => {
    for (const id of present) remotes.remove(id);
  });
  return remotes;
}
