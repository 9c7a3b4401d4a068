import type { DrawTimeline } from '../timing/index.js';
import type { RemotesOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';
import type { Entities } from './entities.js';
import { Entity, type EntityContext } from './entity.js';
import { Tombstones, tombstoneOf } from './tombstones.js';

/** At this many, the oldest despawn that has overtaken its entity's first snapshot is forgotten. */
const MOST_EARLY = 1000;

/** An entity's end, on its timeline. Snapshots from after it are a new life, which waits its turn. */
interface Despawn {
  time: number;
  next?: Entity;
}

/** Whether the moment of a despawn has been drawn, or would have been if the playback had not run out of snapshots. */
function hasEnded({ stream, drawTime }: Entity, { time }: Despawn): boolean {
  const { timing, shownTime, arrivalAge } = stream;
  const isWaiting = shownTime === timing.cadence.newest;
  return (isWaiting ? timing.timeAt(drawTime) - arrivalAge - timing.interval : shownTime) >= time;
}

/** When entities begin and end. The game hears of each when that moment is drawn. */
export class Lifetimes {
  readonly #unspawned = new Set<Entity>();
  readonly #despawns = new Map<Entity, Despawn>();
  /** By id, in ms on the clock of its snapshots. */
  readonly #early = new Map<string, number>();
  readonly #tombstones = new Tombstones();
  readonly #entities: Entities;
  readonly #context: EntityContext;
  readonly #timeline: DrawTimeline;
  readonly #options: Pick<RemotesOptions, 'onSpawn' | 'onDespawn' | 'latency'>;

  constructor(entities: Entities, context: EntityContext, timeline: DrawTimeline, options: RemotesOptions) {
    this.#entities = entities;
    this.#context = context;
    this.#timeline = timeline;
    this.#options = options;
  }

  /** How many lives are held, those that wait included. */
  get count(): number {
    return this.#entities.byId.size + this.#despawns.size;
  }

  /** Starts an id's life. Given its first snapshot, returns undefined if that belongs to a life that has ended. */
  begin(id: string, first?: Observation, arrivedAt = 0): Entity | undefined {
    const bornAt = first ? this.#tombstones.endOf(id, first, arrivedAt) : -Infinity;
    if (first && (Number.isNaN(first.time) ? arrivedAt : first.time) <= bornAt) return undefined;
    return this.#admit(this.#create(id, bornAt));
  }

  /** The life of an entity that a snapshot of that time belongs to. One with no time is the latest's. */
  lifeAt(first: Entity, stamp: number): Entity {
    let entity = first;
    for (let end = this.#despawns.get(entity); end; end = this.#despawns.get(entity)) {
      const endStamp = end.time - entity.stream.timing.epoch;
      if (stamp <= endStamp) break;
      end.next ??= this.#create(entity.id, Number.isNaN(stamp) ? -Infinity : endStamp);
      entity = end.next;
    }
    return entity;
  }

  /** Applies a despawn that overtook the entity's first snapshot. */
  noteFirstSnapshot({ id, stream }: Entity): void {
    const stamp = this.#early.get(id);
    this.#early.delete(id);
    if (stamp !== undefined && stamp >= stream.firstTime) this.despawn(id, stamp);
  }

  /** `stamp` is in ms on the clock of the entity's snapshots. With none, it is the time that a snapshot would have now. */
  despawn(id: string, stamp: number | undefined): void {
    let entity = this.#entities.find(id);
    if (!entity && stamp !== undefined) {
      this.#early.set(id, stamp);
      if (this.#early.size > MOST_EARLY) this.#early.delete(this.#early.keys().next().value as string);
      return;
    }
    if (!entity || entity.stream.isEmpty) {
      this.remove(id);
      return;
    }
    for (let end = this.#despawns.get(entity); end?.next; end = this.#despawns.get(entity)) {
      if (stamp !== undefined && stamp < end.next.stream.firstTime) return;
      entity = end.next;
    }
    const { timing, playback, firstTime } = entity.stream;
    const { now } = this.#timeline;
    let time = timing.cadence.newest + Math.max(0, now - timing.arrivedAt);
    if (stamp !== undefined) time = timing.counter ? timing.timeAt(stamp) : stamp + timing.epoch;
    // A repeat of the despawn of an earlier life.
    if (time < firstTime) return;
    this.#despawns.set(entity, { time });
    playback.despawn?.(time);
  }

  /** Ends all of an id's lives now. */
  remove(id: string): void {
    const { now } = this.#timeline;
    let entity = this.#entities.find(id);
    // The removal may have overtaken the first snapshot. But without one, a sender's own clock is unknown.
    const isShared = this.#options.latency === undefined;
    if (!entity && isShared && !this.#tombstones.has(id)) this.#tombstones.add(id, [now, now, true, now]);
    if (!entity) this.#entities.delete(id);
    while (entity) entity = this.#end(entity);
  }

  /** Tells the game of the spawns and despawns that have now been drawn. */
  update(): void {
    if (this.#despawns.size > 0) {
      for (const [entity, despawn] of this.#despawns) {
        if (entity.isOverridden || entity !== this.#entities.find(entity.id) || !hasEnded(entity, despawn)) continue;
        this.#spawn(entity);
        const next = this.#end(entity, despawn.time);
        if (next) this.#admit(next).update(this.#timeline);
      }
    }
    if (this.#unspawned.size > 0) {
      for (const entity of this.#unspawned) {
        if (entity.isOverridden || entity.stream.shownTime >= entity.stream.firstTime) this.#spawn(entity);
      }
    }
  }

  #create(id: string, bornAt: number): Entity {
    const entity = new Entity(id, this.#context, bornAt);
    entity.configure(this.#entities.optionsOf(id), this.#timeline.drawTime);
    return entity;
  }

  #admit(entity: Entity): Entity {
    this.#entities.add(entity);
    this.#unspawned.add(entity);
    return entity;
  }

  #spawn(entity: Entity): void {
    if (entity.isPlaced && this.#unspawned.delete(entity)) this.#options.onSpawn?.(entity.id);
  }

  /** Ends a life now, or as of `time` on its timeline. Returns the one that waits after it. */
  #end(entity: Entity, time?: number): Entity | undefined {
    const { id, stream } = entity;
    const next = this.#despawns.get(entity)?.next;
    const hasSpawned = entity === this.#entities.find(id) && !this.#unspawned.has(entity);
    this.#despawns.delete(entity);
    // The game may read the last pose, or remove the entity again.
    this.#unspawned.add(entity);
    if (hasSpawned) this.#options.onDespawn?.(id);
    this.#unspawned.delete(entity);
    if (!stream.isEmpty) this.#tombstones.add(id, tombstoneOf(stream.timing, this.#timeline.now, time));
    if (entity === this.#entities.find(id)) this.#entities.delete(id);
    return next;
  }
}
