import { A_FUNCTION, checkOptions, demand, isObject, type Rule } from '../check.js';
import type { EntityId } from '../types/remotes.js';
import { latencyOf } from './latency.js';
import type { ColyseusRoom } from './room.js';

/** The options that suit a room, for `createRemotes`, `createGhosts` and their like. */
export interface RoomTiming {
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
  /** Called for each entity when the player leaves the room, or the `signal` aborts. */
  remove(id: EntityId): void;
}

/** The options of `bindRoom`. */
export interface BindRoomOptions<State, Item, Remotes extends RoomRemotes> {
  /** Makes the remotes, once: `createGhosts`, say, or a function that adds your own options to the room's. */
  create(options: RoomTiming): Remotes;
  /** Picks the entities out of the state: a `MapSchema`, or any other pairs of id and item. */
  collection(state: State): Iterable<readonly [EntityId, Item]> | undefined;
  /**
   * Reads an item's snapshot, or returns undefined to leave it out, as for the player's own. With no `time`, it gets
   * the patch's.
   */
  snapshot(item: Item, id: string): Parameters<Remotes['receive']>[1] | undefined;
  /** An `AbortSignal`. Aborting it stops following the room and removes the entities, as for a change of scene. */
  signal?: {
    /** Whether it has been aborted. */
    readonly aborted: boolean;
    /** Listens for that. */
    addEventListener(type: 'abort', listener: () => void): void;
  };
}

const A_SIGNAL: Rule = [(value) => isObject(value) && typeof value.addEventListener === 'function', 'an AbortSignal'];
const RULES = { create: A_FUNCTION, collection: A_FUNCTION, snapshot: A_FUNCTION, signal: A_SIGNAL };

function pairsOf<Item>(collection: Iterable<readonly [EntityId, Item]>): (readonly [EntityId, Item])[] {
  const pairs = typeof collection[Symbol.iterator] === 'function' ? [...collection] : undefined;
  const takes = "a MapSchema, or pairs such as an array's entries()";
  demand(pairs?.every(Array.isArray) === true, 'what "collection" returns', takes, collection);
  return pairs;
}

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
  const { create, collection, snapshot, signal } = options;
  for (const [name, value] of Object.entries({ create, collection, snapshot })) {
    demand(value !== undefined, `the option "${name}" of bindRoom`, 'a function', value);
  }

  const isTimed = Boolean(room.clock.patchInterval?.());
  const remotes = create({ latency: latencyOf(room), sendsOnChange: !isTimed });
  demand(typeof remotes?.receive === 'function', 'what "create" returns', 'remotes or ghosts', remotes);
  let present = new Set<string>();
  // Not the SDK's `remove`, which takes off someone else's listener once a leave has cleared ours.
  let hasEnded = signal?.aborted === true;

  function receivePatch(): void {
    if (hasEnded) return;
    const patchTime = room.clock.lastServerTime() || undefined;
    // Even where patches have a time, the first full state has none.
    if (isTimed && patchTime === undefined) return;
    const before = present;
    present = new Set();
    for (const [key, item] of pairsOf(collection(room.state) ?? [])) {
      const id = String(key);
      const read = snapshot(item, id) as { time?: number } | undefined;
      if (!read) continue;
      present.add(id);
      remotes.receive(id, { ...read, time: read.time ?? patchTime } as never, room.clock.now());
    }
    for (const id of before) if (!present.has(id)) remotes.despawn(id);
  }

  function end(): void {
    hasEnded = true;
    for (const id of present) remotes.remove(id);
    present.clear();
  }

  // A quiet room may already have sent all that it has.
  if (room.state) receivePatch();
  room.onStateChange(receivePatch);
  room.onLeave(end);
  signal?.addEventListener('abort', end);
  return remotes;
}
