import { A_FUNCTION, checkOptions, demand, isNumber, isObject, type Rule, show } from '../check.js';
import { DrawTimeline } from '../timing/index.js';
import type { EntityOptions, RemotesOptions } from '../types/options.js';
import type {
  DebugLine,
  Diagnostics,
  EntityId,
  Pose,
  PoseSource,
  Receipt,
  Remotes,
  Snapshot,
} from '../types/remotes.js';
import { Entities } from './entities.js';
import type { Entity, EntityContext } from './entity.js';
import { inspectable } from './inspection.js';
import { Lifetimes } from './lifetimes.js';
import { createObservation } from './observation.js';
import { isCycle } from './parents.js';
import type { Playback, PlaybackContext } from './playback.js';
import { FIELD_TAKES, isId, readSnapshot } from './validate.js';
import { createWorld } from './world.js';

const MOST_ENTITIES = 100_000;
const LINE_KINDS: readonly DebugLine['kind'][] = ['course', 'route', 'snapshots', 'prediction'];
const AN_ID = 'a string or a finite number';

/** What makes a kernel one kind of remotes. */
export interface KernelParts {
  /** The options that `configure` takes. */
  entityRules: Record<string, Rule>;
  createPlayback(context: PlaybackContext): Playback;
  /** The debug lines that belong to no entity, given every set of options in use. */
  worldLines?(kind: DebugLine['kind'], options: EntityOptions[]): DebugLine['points'][];
}

/** The verbs that every kind of remotes has, and what a kind may build its own on. */
export interface Kernel<Data> {
  readonly remotes: Omit<Remotes<Data>, 'routes' | 'predictSpawn'>;
  readonly entities: Entities;
  readonly context: EntityContext;
}

/** Makes a table of remote entities, from options that have been checked. */
export function createKernel<Data>(options: RemotesOptions, parts: KernelParts): Kernel<Data> {
  const world = createWorld(options);
  const timeline = new DrawTimeline();
  const entities = new Entities();
  const find = (id: EntityId): Entity | undefined => entities.find(id);
  const context = { world, find, createPlayback: parts.createPlayback };
  const lifetimes = new Lifetimes(entities, context, timeline, options);
  const observation = createObservation();
  entities.configure(undefined, options, timeline.drawTime);

  function refuse(id: unknown, field: string, takes: string, value: unknown): Receipt {
    world.warn(field, `a snapshot of ${show(id)} is invalid: "${field}" must be ${takes}, but is ${show(value)}.`);
    return 'invalid';
  }

  function receive(id: EntityId, snapshot: Snapshot<Data>, arrivedAt: number): Receipt {
    if (!isId(id)) return refuse(id, 'id', AN_ID, id);
    if (!isNumber(arrivedAt)) return refuse(id, 'arrivedAt', FIELD_TAKES.time, arrivedAt);
    const fault = readSnapshot(observation, snapshot, world);
    if (fault) return refuse(id, fault, FIELD_TAKES[fault], fault === 'snapshot' ? snapshot : snapshot[fault]);
    const { parent } = observation;
    if (parent !== undefined && isCycle(find, String(id), parent)) {
      return refuse(id, 'parent', 'an entity that does not itself ride on this one', parent);
    }

    const known = find(id);
    if (!known && lifetimes.count >= MOST_ENTITIES)
      return refuse(id, 'entities', `under ${MOST_ENTITIES}`, lifetimes.count);
    const entity = lifetimes.lifeOf(known?.id ?? String(id), known, observation, arrivedAt);
    if (!entity) return 'late';
    const isFirst = entity.stream.isEmpty;
    const receipt = entity.stream.receive(observation, snapshot, arrivedAt, timeline);
    if (isFirst) {
      // A pose exists from the first snapshot on.
      if (!entity.isOverridden) entity.update({ drawTime: timeline.arrive(arrivedAt) });
      lifetimes.noteFirstSnapshot(entity);
    }
    return receipt === 'invalid' ? refuse(id, 'time', 'near the ones before it', snapshot.time) : receipt;
  }

  function configure(first: EntityId | EntityOptions, second?: EntityOptions): void {
    demand(isObject(first) || isId(first), 'the first argument of configure', 'options, or an id', first);
    const id = isObject(first) ? undefined : String(first);
    const changes = (id === undefined ? first : second) as EntityOptions;
    checkOptions('configure', changes, parts.entityRules);
    entities.configure(id, changes, timeline.drawTime);
  }

  const remotes: Kernel<Data>['remotes'] = {
    receive,
    configure,
    update(drawTime: number): void {
      demand(isNumber(drawTime), 'the draw time of update', FIELD_TAKES.time, drawTime);
      timeline.draw(drawTime);
      for (const entity of entities.byId.values()) {
        entity.update(timeline);
        if (entity.stream.isEmpty && !entity.isOverridden) lifetimes.remove(entity.id);
      }
      lifetimes.update();
    },
    pose(id: EntityId): Pose<Data> | undefined {
      const entity = find(id);
      return entity?.isPlaced ? (entity.pose as Pose<Data>) : undefined;
    },
    shownTime: (id: EntityId): number | undefined => find(id)?.shownTime,
    despawn(id: EntityId, time?: number): void {
      const isTimed = isNumber(time);
      if (!isTimed && time !== undefined) world.warn('despawn', `despawn takes a finite time, not ${show(time)}.`);
      const isUntimed = find(id)?.stream.timing.mode === 'untimed';
      lifetimes.despawn(String(id), isTimed ? time * (isUntimed ? 1 : world.timeUnit) : undefined);
    },
    override(id: EntityId, source: PoseSource<Data> | undefined): void {
      demand(isId(id), 'the id to override', AN_ID, id);
      demand(source === undefined || A_FUNCTION[0](source), 'the source of an override', 'a function', source);
      const entity = find(id) ?? (source && lifetimes.begin(String(id)));
      entity?.override(source);
      if (entity && !entity.isPlaced && timeline.drawTime > -Infinity) entity.update(timeline);
    },
    remove: (id: EntityId): void => lifetimes.remove(String(id)),
    ids: (): string[] => [...entities.byId.keys()],
    clear(): void {
      for (const id of [...entities.byId.keys()]) lifetimes.remove(id);
      entities.clearOwnOptions();
    },
    diagnostics: (id: EntityId): Diagnostics | undefined => find(id)?.diagnose(),
    debugLines(kinds: readonly DebugLine['kind'][] = LINE_KINDS): DebugLine[] {
      const isKnown = Array.isArray(kinds) && kinds.every((kind) => LINE_KINDS.includes(kind));
      demand(isKnown, 'the kinds of debug line', `an array of ${LINE_KINDS.join(', ')}`, kinds);
      return LINE_KINDS.filter((kind) => kinds.includes(kind)).flatMap((kind) => [
        ...(parts.worldLines?.(kind, entities.allOptions()) ?? []).map((points) => ({ kind, points })),
        ...[...entities.byId.values()].flatMap((entity) => entity.debugLines(kind)),
      ]);
    },
  };
  return { remotes: inspectable(remotes, context), entities, context };
}
