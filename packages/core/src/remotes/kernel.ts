import { checkOptions, demand, isNumber, isObject, type Rule, show } from '../check.js';
import { DrawTimeline } from '../timing/index.js';
import type { EntityOptions, RemotesOptions } from '../types/options.js';
import type { DebugLine, Diagnostics, EntityId, Pose, Receipt, Remotes, Snapshot } from '../types/remotes.js';
import { Entity } from './entity.js';
import { createObservation } from './observation.js';
import type { Playback, PlaybackContext } from './playback.js';
import { Tombstones } from './tombstones.js';
import { FIELD_TAKES, readSnapshot } from './validate.js';
import { createWorld } from './world.js';

const MOST_ENTITIES = 100_000;
const LINE_KINDS: readonly DebugLine['kind'][] = ['course', 'route', 'snapshots', 'prediction'];

/** What makes a kernel one kind of remotes. */
export interface KernelParts {
  /** The options that `configure` takes. */
  entityRules: Record<string, Rule>;
  createPlayback(context: PlaybackContext): Playback;
  /** The debug lines that belong to no entity, given every set of options in use. */
  worldLines?(kind: DebugLine['kind'], options: EntityOptions[]): DebugLine['points'][];
}

const isId = (id: unknown): id is EntityId => typeof id === 'string' || Number.isFinite(id);

/** `changes` laid over `options`, where an undefined one takes the option away. */
const merged = (options: EntityOptions | undefined, changes: EntityOptions): EntityOptions =>
  Object.fromEntries(Object.entries({ ...options, ...changes }).filter(([, value]) => value !== undefined));

/** Makes a table of remote entities, from options that have been checked. */
export function createKernel<Data>(options: RemotesOptions, parts: KernelParts): Omit<Remotes<Data>, 'routes'> {
  const world = createWorld(options);
  const entities = new Map<string, Entity>();
  /** Spares games with numeric ids a new string for each pose in each frame. */
  const byNumber = new Map<number, Entity>();
  const ownOptions = new Map<string, EntityOptions>();
  const tombstones = new Tombstones();
  const timeline = new DrawTimeline();
  const observation = createObservation();
  let sharedOptions = merged(undefined, options);

  const find = (id: EntityId): Entity | undefined =>
    typeof id === 'string' ? entities.get(id) : (byNumber.get(id) ?? entities.get(String(id)));
  const optionsOf = (id: string): EntityOptions =>
    ownOptions.has(id) ? { ...sharedOptions, ...ownOptions.get(id) } : sharedOptions;

  function refuse(id: unknown, field: string, takes: string, value: unknown): Receipt {
    world.warn(field, `a snapshot of ${show(id)} is invalid: "${field}" must be ${takes}, but is ${show(value)}.`);
    return 'invalid';
  }

  function receive(id: EntityId, snapshot: Snapshot<Data>, arrivedAt: number): Receipt {
    if (!isId(id)) return refuse(id, 'id', 'a string or a finite number', id);
    if (!isNumber(arrivedAt)) return refuse(id, 'arrivedAt', FIELD_TAKES.time, arrivedAt);
    const fault = readSnapshot(observation, snapshot, world);
    if (fault) return refuse(id, fault, FIELD_TAKES[fault], fault === 'snapshot' ? snapshot : snapshot[fault]);

    let entity = find(id);
    if (!entity) {
      const key = String(id);
      const bornAt = tombstones.endOf(key, observation, arrivedAt);
      if ((Number.isNaN(observation.time) ? arrivedAt : observation.time) <= bornAt) return 'late';
      if (entities.size >= MOST_ENTITIES) return refuse(id, 'entities', `under ${MOST_ENTITIES}`, entities.size);
      entity = new Entity(key, world, bornAt, parts.createPlayback);
      entity.configure(optionsOf(key), timeline.drawTime);
      entities.set(key, entity);
      if (typeof id === 'number') byNumber.set(id, entity);
    }
    const receipt = entity.receive(observation, snapshot.data, arrivedAt, timeline);
    return receipt === 'invalid' ? refuse(id, 'time', 'near the ones before it', snapshot.time) : receipt;
  }

  function remove(id: EntityId): void {
    const key = String(id);
    const entity = entities.get(key);
    const { now } = timeline;
    if (entity) tombstones.add(key, entity.tombstone(now));
    // The removal may have overtaken the first snapshot. But without one, a sender's own clock is unknown.
    else if (options.latency === undefined && !tombstones.has(key)) tombstones.add(key, [now, now, true, now]);
    entities.delete(key);
    if (byNumber.get(Number(key)) === entity) byNumber.delete(Number(key));
    ownOptions.delete(key);
  }

  function configure(first: EntityId | EntityOptions, second?: EntityOptions): void {
    demand(isObject(first) || isId(first), 'the first argument of configure', 'options, or an id', first);
    const id = isObject(first) ? undefined : String(first);
    const changes = (id === undefined ? first : second) as EntityOptions;
    checkOptions('configure', changes, parts.entityRules);
    if (id === undefined) sharedOptions = merged(sharedOptions, changes);
    else ownOptions.set(id, merged(ownOptions.get(id), changes));
    for (const key of id === undefined ? entities.keys() : [id]) {
      entities.get(key)?.configure(optionsOf(key), timeline.drawTime);
    }
  }

  return {
    receive,
    remove,
    configure,
    update(drawTime: number): void {
      demand(isNumber(drawTime), 'the draw time of update', FIELD_TAKES.time, drawTime);
      timeline.draw(drawTime);
      for (const entity of entities.values()) entity.update(timeline);
    },
    pose: (id: EntityId): Pose<Data> | undefined => find(id)?.pose as Pose<Data> | undefined,
    shownTime: (id: EntityId): number | undefined => find(id)?.shownTime,
    ids: (): string[] => [...entities.keys()],
    clear(): void {
      for (const id of entities.keys()) remove(id);
      ownOptions.clear();
    },
    diagnostics: (id: EntityId): Diagnostics | undefined => find(id)?.diagnose(),
    debugLines(kinds: readonly DebugLine['kind'][] = LINE_KINDS): DebugLine[] {
      const isKnown = Array.isArray(kinds) && kinds.every((kind) => LINE_KINDS.includes(kind));
      demand(isKnown, 'the kinds of debug line', `an array of ${LINE_KINDS.join(', ')}`, kinds);
      return LINE_KINDS.filter((kind) => kinds.includes(kind)).flatMap((kind) => [
        ...(parts.worldLines?.(kind, [sharedOptions, ...ownOptions.values()]) ?? []).map((points) => ({
          kind,
          points,
        })),
        ...[...entities.values()].flatMap((entity) => entity.debugLines(kind)),
      ]);
    },
  };
}
