import { checkOptions, demand, isNumber, isObject, show } from '../check.js';
import { createObservation } from '../predictors/observation.js';
import type { EntityOptions, RemotesOptions } from '../types/options.js';
import type { DebugLine, Diagnostics, EntityId, Pose, Receipt, Remotes, Snapshot } from '../types/remotes.js';
import { courseLine, LINE_KINDS, predictionLine, routeLines, snapshotLine } from './debug-lines.js';
import { Departures } from './departures.js';
import { DrawTimeline } from './draw-timeline.js';
import { Entity } from './entity.js';
import { ENTITY_RULES, REMOTES_RULES } from './options.js';
import { ON_OWN_CLOCK, senderTime } from './sender-clock.js';
import { FIELD_TAKES, readSnapshot } from './snapshot.js';
import { Frame } from './state.js';
import { World } from './world.js';

const MOST_ENTITIES = 100_000;

const isId = (id: unknown): id is EntityId => typeof id === 'string' || Number.isFinite(id);

/** `changes` laid over `options`, where an undefined one takes the option away. */
const merged = (options: EntityOptions | undefined, changes: EntityOptions): EntityOptions =>
  Object.fromEntries(Object.entries({ ...options, ...changes }).filter(([, value]) => value !== undefined));

/** Makes the set of remote entities of one game world. Every option is optional. */
export function createRemotes<Data = unknown>(options: RemotesOptions = {}): Remotes<Data> {
  checkOptions('createRemotes', options, REMOTES_RULES);
  const world = new World(options);
  const entities = new Map<string, Entity>();
  /** Spares games with numeric ids a new string for each pose in each frame. */
  const byNumber = new Map<number, Entity>();
  const ownOptions = new Map<string, EntityOptions>();
  const departures = new Departures();
  const timeline = new DrawTimeline();
  const observation = createObservation();
  let sharedOptions = merged(undefined, options);

  const optionsOf = (id: string): EntityOptions =>
    ownOptions.has(id) ? { ...sharedOptions, ...ownOptions.get(id) } : sharedOptions;

  function refuse(id: unknown, field: string, takes: string, value: unknown): Receipt {
    if (!world.hasWarned(field)) {
      world.warn(field, `a snapshot of ${show(id)} is invalid: "${field}" must be ${takes}, but is ${show(value)}.`);
    }
    return 'invalid';
  }

  function receive(id: EntityId, snapshot: Snapshot<Data>, arrivedAt: number): Receipt {
    if (!isId(id)) return refuse(id, 'id', 'a string or a finite number', id);
    if (!isNumber(arrivedAt)) return refuse(id, 'arrivedAt', FIELD_TAKES.time, arrivedAt);
    const fault = readSnapshot(observation, snapshot, world.up);
    if (fault) return refuse(id, fault, FIELD_TAKES[fault], fault === 'snapshot' ? snapshot : snapshot[fault]);

    const key = String(id);
    let entity = entities.get(key);
    if (Number.isNaN(observation.time)) observation.time = entity?.stamp(arrivedAt) ?? arrivedAt;
    if (!entity) {
      if (departures.forbids(key, observation.time, arrivedAt)) return 'late';
      if (entities.size >= MOST_ENTITIES) {
        return refuse(id, 'entities', `under ${MOST_ENTITIES} for a new one to join`, entities.size);
      }
      entity = new Entity(key, world);
      entity.configure(optionsOf(key), timeline.drawTime);
    }

    const verdict = entity.screen(observation, arrivedAt);
    if (verdict === 'invalid') {
      world.warn('leap', `a snapshot of ${show(id)} is invalid: its "time" is far ahead of the ones before it.`);
    } else if (verdict === 'late' && !departures.forbids(key, observation.time, arrivedAt)) {
      entity.acceptLate(observation, snapshot.data, timeline.arrive(arrivedAt));
    }
    if (verdict !== 'accepted' && verdict !== 'restart') return verdict;

    const drawTime = timeline.arrive(arrivedAt);
    entity.accept(observation, snapshot.data, arrivedAt, drawTime, verdict === 'restart');
    if (!entities.has(key)) {
      entities.set(key, entity);
      if (typeof id === 'number') byNumber.set(id, entity);
      entity.update({ drawTime });
    }
    if (verdict === 'restart' && entity.state[ON_OWN_CLOCK] && world.latency === undefined) {
      world.warn(
        'clocks',
        `a snapshot of ${show(id)} has the time ${observation.time} but arrived at ${arrivedAt}, so these come from ` +
          'two different clocks. Share one with createClock(), or set the "latency" option. Assuming no latency.',
      );
    }
    return 'accepted';
  }

  function remove(id: EntityId): void {
    const key = String(id);
    const entity = entities.get(key);
    // Without its entity, a sender's own clock is unknown.
    if (entity || (world.latency === undefined && !departures.has(key))) {
      departures.add(key, {
        time: entity ? senderTime(entity.state, timeline.now) : timeline.now,
        newest: entity?.history.time(0) ?? -Infinity,
        arrivedAt: timeline.arrivedAt,
        removedAt: timeline.now,
        onOwnClock: entity?.state[ON_OWN_CLOCK] === 1,
      });
    }
    entities.delete(key);
    if (byNumber.get(Number(key)) === entity) byNumber.delete(Number(key));
    ownOptions.delete(key);
  }

  function configure(first: EntityId | EntityOptions, second?: EntityOptions): void {
    demand(isObject(first) || isId(first), 'the first argument of configure', 'options, or an id', first);
    const id = isObject(first) ? undefined : String(first);
    const changes = (id === undefined ? first : second) as EntityOptions;
    checkOptions('configure', changes, ENTITY_RULES);
    if (id === undefined) sharedOptions = merged(sharedOptions, changes);
    else ownOptions.set(id, merged(ownOptions.get(id), changes));
    for (const key of id === undefined ? entities.keys() : [id]) {
      entities.get(key)?.configure(optionsOf(key), timeline.drawTime);
    }
  }

  return {
    routes: world.routes,
    receive,
    remove,
    configure,
    update(drawTime: number): void {
      demand(isNumber(drawTime), 'the draw time of update', FIELD_TAKES.time, drawTime);
      timeline.draw(drawTime);
      for (const entity of entities.values()) entity.update(timeline);
    },
    pose(id: EntityId): Pose<Data> | undefined {
      const entity = typeof id === 'string' ? entities.get(id) : (byNumber.get(id) ?? entities.get(String(id)));
      return entity?.pose as Pose<Data> | undefined;
    },
    shownTime: (id: EntityId): number | undefined => entities.get(String(id))?.state[Frame.PoseTime],
    ids: (): string[] => [...entities.keys()],
    clear(): void {
      for (const id of entities.keys()) remove(id);
      ownOptions.clear();
    },
    diagnostics: (id: EntityId): Diagnostics | undefined => entities.get(String(id))?.diagnose(timeline.drawTime),
    debugLines(kinds: readonly DebugLine['kind'][] = LINE_KINDS): DebugLine[] {
      const isKnown = Array.isArray(kinds) && kinds.every((kind) => LINE_KINDS.includes(kind));
      demand(isKnown, 'the kinds of debug line', `an array of ${LINE_KINDS.join(', ')}`, kinds);
      const all = [...entities.values()];
      const courses = new Set([sharedOptions, ...ownOptions.values()].flatMap(({ course }) => course || []));
      return [
        ...(kinds.includes('course') ? [...courses].map(courseLine) : []),
        ...(kinds.includes('route') ? routeLines(world) : []),
        ...(kinds.includes('snapshots') ? all.map(snapshotLine) : []),
        ...(kinds.includes('prediction') ? all.map((entity) => predictionLine(entity, timeline.drawTime)) : []),
      ];
    },
  };
}
