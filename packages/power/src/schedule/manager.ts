import { demand } from '@ghostline/core/internal/check';
import { demandTime, isAmount } from '../rules.js';
import { checkEntity, type Entity, TrackedEntity } from './entity.js';
import { type Key, keyOf } from './key.js';
import { type ResourceManagerOptions, readOptions } from './options.js';
import { Recency } from './recency.js';
import { type SafeWindow, WorldState } from './world-state.js';

/** How long one player may be quiet, and why. */
export interface Decision {
  /** The window in ms: 0, or from `shortest` to `longest`. */
  readonly duration: number;
  /** What allowed it: a rule, absence from play, the client's word that it is calm, or a lack of interaction. */
  readonly rule: SafeWindow['rule'] | 'absent' | 'calm' | 'unengaged' | undefined;
}

/** Schedules the quiet windows of one world's players. */
export interface ResourceManager {
  /** Takes the whole world, once a tick. An entity that is left out is forgotten. */
  update(entities: Iterable<Entity>, now: number): void;
  /** Tells of a shot, a trade or a word between two entities. Call it for as long as that goes on. */
  interact(a: Entity['id'], b: Entity['id']): void;
  /** How long a player may be quiet from the last `update`. `calm` comes with their client's request. */
  decide(id: Entity['id'], calm?: number): Decision;
}

const AWAKE: Decision = Object.freeze({ duration: 0, rule: undefined });

/**
 * Decides, on the server, which players can go quiet and for how long.
 *
 * @example
 * const manager = createResourceManager({ genre: 'role-playing', range: 250, topSpeed: 100 });
 *
 * // Each tick
 * manager.update([{ id: 'ann', x: 0, y: 0 }, { id: 'bob', x: 900, y: 0 }], performance.now());
 * manager.decide('ann').duration; // 1000, for a server gate's `grant`
 */
export function createResourceManager(options: ResourceManagerOptions): ResourceManager {
  const settings = readOptions(options);
  const { variant, range, shortest, longest, wakeTime, engagedFor, unengaged, partners } = settings;
  const tracked = new Map<Key, TrackedEntity>();
  let world = new WorldState([], tracked, settings, 0);
  let updates = 0;

  /** Checks the whole world before any of it is taken. */
  function findRecords(entities: readonly Entity[]): TrackedEntity[] {
    const newcomers = new Map<Key, TrackedEntity>();
    updates++;
    const records = entities.map((entity) => {
      checkEntity(entity);
      const id = keyOf(entity.id);
      const record = tracked.get(id) ?? newcomers.get(id) ?? new TrackedEntity(id, new Recency(partners));
      demand(record.listedIn !== updates, "each entity's id", 'its own', id);
      if (record.listedIn === 0) newcomers.set(id, record);
      record.listedIn = updates;
      return record;
    });
    for (const [id, record] of newcomers) tracked.set(id, record);
    return records;
  }

  /** An interaction is over once the partner has left play. */
  function isEngaged({ recency: { interactedAt, latestPartner } }: TrackedEntity): boolean {
    if (latestPartner === undefined || world.now - interactedAt > engagedFor) return false;
    return !tracked.get(latestPartner)?.absentFor;
  }

  const bounded = (time: number, rule: Decision['rule']): Decision =>
    time >= shortest ? { duration: Math.min(time, longest), rule } : AWAKE;
  const longer = (a: Decision, b: Decision): Decision => (a.duration >= b.duration ? a : b);

  return {
    update(entities: Iterable<Entity>, now: number): void {
      demandTime(now);
      demand(typeof entities?.[Symbol.iterator] === 'function', 'the entities', 'an array or an iterable', entities);
      const listed = [...entities];
      const records = findRecords(listed);
      for (let i = 0; i < records.length; i++) records[i].copy(listed[i], range, now);
      if (tracked.size > records.length) {
        for (const { id, listedIn } of tracked.values()) if (listedIn !== updates) tracked.delete(id);
      }
      world = new WorldState(records, tracked, settings, now);
    },
    interact(a: Key, b: Key): void {
      tracked.get(keyOf(a))?.recency.interact(keyOf(b), world.now);
      tracked.get(keyOf(b))?.recency.interact(keyOf(a), world.now);
    },
    decide(id: Key, calm = 0): Decision {
      demand(isAmount(calm), 'calm', 'a number of ms, 0 or more', calm);
      const requested = bounded(calm, 'calm');
      if (variant !== 'full') return requested;
      const viewer = tracked.get(keyOf(id));
      if (!viewer) return AWAKE;
      if (viewer.absentFor >= shortest) return bounded(viewer.absentFor, 'absent');
      if (isEngaged(viewer)) return AWAKE;
      const { time, rule } = world.safeWindowOf(viewer);
      const safe = bounded(time - viewer.latency - wakeTime, rule);
      const optimistic = longer(requested, bounded(unengaged, 'unengaged'));
      const isWorthIt =
        optimistic.duration > safe.duration && !world.isBeingEngaged(viewer, optimistic.duration + wakeTime);
      return isWorthIt ? optimistic : safe;
    },
  };
}
