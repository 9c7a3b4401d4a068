import { demand } from '@ghostline/core/adapter';
import { demandTime, isAmount } from '../rules.js';
import { type Entity, readEntity } from './entity.js';
import { type ResourceManagerOptions, readOptions } from './options.js';
import { Recency } from './recency.js';
import { type Safety, Scene } from './scene.js';

export interface Decision {
  /** The window in ms: 0, or from `shortest` to `longest`. */
  readonly duration: number;
  /** What allowed it: a rule, the player's absence from play, or their client's word that they are calm. */
  readonly rule: Safety['rule'] | 'absent' | 'calm' | undefined;
}

export interface ResourceManager {
  /** Takes the whole world, once a tick. An entity that is left out is forgotten. */
  update(entities: Iterable<Entity>, now: number): void;
  /** Tells of a shot, a trade or a word between two entities. Call it for as long as that goes on. */
  interact(a: Entity['id'], b: Entity['id']): void;
  /** How long a player may be quiet from the last `update`. `calm` comes with their client's request. */
  decide(id: Entity['id'], calm?: number): Decision;
}

const AWAKE: Decision = Object.freeze({ duration: 0, rule: undefined });

/** Decides, on the server, which players can go quiet and for how long. */
export function createResourceManager(options: ResourceManagerOptions): ResourceManager {
  const settings = readOptions(options);
  const { variant, range, shortest, longest, wakeTime, engagedFor, partners } = settings;
  const recencies = new Map<string, Recency>();
  let scene = new Scene([], settings, 0);

  function recencyOf(id: string): Recency {
    const recency = recencies.get(id) ?? new Recency(partners);
    recencies.set(id, recency);
    return recency;
  }

  const bounded = (time: number, rule: Decision['rule']): Decision =>
    time >= shortest ? { duration: Math.min(time, longest), rule } : AWAKE;

  return {
    update(entities: Iterable<Entity>, now: number): void {
      demandTime(now);
      demand(typeof entities?.[Symbol.iterator] === 'function', 'the entities', 'an array or an iterable', entities);
      const known = Array.from(entities, (entity) => readEntity(entity, range));
      const next = new Scene(known, settings, now);
      if (next.entities.size < known.length) {
        const repeated = known.find((entity) => next.entities.get(entity.id) !== entity);
        demand(false, "each entity's id", 'its own', repeated?.id);
      }
      scene = next;
      for (const id of recencies.keys()) if (!scene.entities.has(id)) recencies.delete(id);
    },
    interact(a: Entity['id'], b: Entity['id']): void {
      recencyOf(String(a)).interact(String(b), scene.now);
      recencyOf(String(b)).interact(String(a), scene.now);
    },
    decide(id: Entity['id'], calm = 0): Decision {
      demand(isAmount(calm), 'calm', 'a number of ms, 0 or more', calm);
      const onItsWord = bounded(calm, 'calm');
      if (variant !== 'full') return onItsWord;
      const viewer = scene.entities.get(String(id));
      if (!viewer) return AWAKE;
      if (viewer.absentFor >= shortest) return bounded(viewer.absentFor, 'absent');
      const recency = recencyOf(viewer.id);
      if (scene.now - recency.interactedAt <= engagedFor) return AWAKE;
      const { time, rule } = scene.safetyOf(viewer, recency);
      const safe = bounded(time - viewer.latency - wakeTime, rule);
      return safe.duration >= onItsWord.duration ? safe : onItsWord;
    },
  };
}
