import type { DrawTimeline } from '../timing/index.js';
import type { RemotesOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';
import type { Entities } from './entities.js';
import { Entity, type EntityContext } from './entity.js';
import { LATE_MS, Tombstones, tombstoneAt, tombstoneOf } from './tombstones.js';

/** At this many, the oldest despawn that has overtaken its entity's first snapshot is forgotten. */
const MOST_EARLY = 1000;
/** A codec may round the time of a life's last snapshot up by this many ms. */
const ROUNDING_MS = 1;

/** An entity's end, on its timeline. Snapshots from after it are a new life, which waits its turn. */
interface Despawn {
  time: number;
  next?: Entity;
}

/** Whether the moment of a despawn has been drawn, or would have been if the playback had not run out of snapshots. */
function hasEnded({ stream, drawTime }: Entity, { time }: Despawn): boolean {
  const { timing, shownTime, arrivalAge } = stream;
  const isWaiting = shownTime === timing.cadence.newest;
  return shownTime >= time || (isWaiting && timing.timeAt(drawTime) - arrivalAge - timing.interval >= time);
}

/**
 * When entities begin and end. The game hears of each when that moment is drawn. A stamp is in ms on the clock of an
 * entity's snapshots, and a time is on its timeline.
 */
export class Lifetimes {
  readonly #unspawned = new Set<Entity>();
  readonly #despawns = new Map<Entity, Despawn>();
  readonly #early = new Map<string, { stamp: number; arrivedAt: number }>();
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

  /** Starts a life with no snapshot, or one whose snapshots up to `bornAt` belong to the last. */
  begin(id: string, bornAt = -Infinity): Entity {
    return this.#admit(new Entity(id, this.#context, bornAt));
  }

  /** The life that a snapshot belongs to, which it may start. Undefined if that has ended. */
  lifeOf(
    id: string,
    known: Entity | undefined,
    { time: stamp, teleport }: Observation,
    arrivedAt: number,
  ): Entity | undefined {
    if (!known) {
      const judged = Number.isNaN(stamp) ? arrivedAt : stamp;
      const bornAt = this.#tombstones.endOf(id, judged, teleport, arrivedAt);
      return judged > bornAt ? this.begin(id, bornAt) : undefined;
    }
    let entity = known;
    for (let end = this.#despawns.get(entity); end; end = this.#despawns.get(entity)) {
      const endStamp = end.time - entity.stream.timing.epoch + ROUNDING_MS;
      if (stamp <= endStamp) break;
      end.next ??= this.#configure(new Entity(id, this.#context, Number.isNaN(stamp) ? -Infinity : endStamp));
      entity = end.next;
    }
    return entity;
  }

  /** Applies a despawn that overtook the entity's first snapshot. */
  noteFirstSnapshot({ id, stream }: Entity): void {
    const early = this.#early.get(id);
    this.#early.delete(id);
    if (!early || (this.#timeline.now - early.arrivedAt > LATE_MS && early.arrivedAt > -Infinity)) return;
    if (early.stamp + ROUNDING_MS >= stream.firstTime) this.despawn(id, early.stamp);
  }

  despawn(id: string, stamp: number | undefined): void {
    const { now } = this.#timeline;
    const entity = this.#entities.find(id);
    if (entity && !entity.stream.isEmpty) this.#schedule(entity, stamp);
    else if (stamp === undefined) this.remove(id);
    else if (entity) {
      // It was only predicted, and the game has already drawn it.
      this.remove(id);
      this.#tombstones.add(id, tombstoneAt(stamp + ROUNDING_MS, now, false));
    } else {
      this.#early.set(id, { stamp, arrivedAt: now });
      if (this.#early.size > MOST_EARLY) this.#early.delete(this.#early.keys().next().value as string);
    }
  }

  /** Ends all of an id's lives now. */
  remove(id: string): void {
    const { now } = this.#timeline;
    let entity = this.#entities.find(id);
    // The removal may have overtaken the first snapshot. But without one, a sender's own clock is unknown.
    const mayBeShared = this.#options.latency === undefined;
    if (!entity && mayBeShared && !this.#tombstones.has(id)) this.#tombstones.add(id, tombstoneAt(now, now, true));
    while (entity) entity = this.#end(entity);
    this.#entities.delete(id);
  }

  /** Tells the game of the spawns and despawns that have now been drawn. */
  update(): void {
    if (this.#despawns.size > 0) for (const [entity, despawn] of this.#despawns) this.#despawnIfDrawn(entity, despawn);
    if (this.#unspawned.size === 0) return;
    for (const entity of this.#unspawned) {
      if (entity.isOverridden || entity.stream.shownTime >= entity.stream.firstTime) this.#spawn(entity);
    }
  }

  #schedule(first: Entity, stamp: number | undefined): void {
    let entity = first;
    for (let end = this.#despawns.get(entity); end?.next; end = this.#despawns.get(entity)) entity = end.next;
    const { timing, playback, firstTime } = entity.stream;
    const { newest } = timing.cadence;
    const given = stamp === undefined ? Number.NaN : timing.toTimeline(stamp);
    // A stamp from another clock, as just after a restart, tells nothing.
    const isOnClock = given > firstTime - LATE_MS && (timing.mode !== 'untimed' || given < newest + LATE_MS);
    const isRepeat = isOnClock ? given + ROUNDING_MS < firstTime : this.#despawns.has(entity);
    if (isRepeat) return;
    const time = isOnClock ? given : newest + Math.max(0, this.#timeline.now - timing.arrivedAt);
    this.#despawns.set(entity, { time });
    playback.despawn?.(time);
  }

  #despawnIfDrawn(entity: Entity, despawn: Despawn): void {
    const { id, stream } = entity;
    if (entity.isOverridden || entity !== this.#entities.find(id) || !hasEnded(entity, despawn)) return;
    this.#spawn(entity);
    const next = this.#end(entity);
    const { mode, epoch } = stream.timing;
    const stamp = despawn.time - epoch + ROUNDING_MS;
    if (mode !== 'untimed') this.#tombstones.add(id, tombstoneAt(stamp, this.#timeline.now, mode === 'shared'));
    if (next) this.#admit(next).update(this.#timeline);
    else this.#entities.delete(id);
  }

  #configure(entity: Entity): Entity {
    entity.configure(this.#entities.optionsOf(entity.id), this.#timeline.drawTime);
    return entity;
  }

  #admit(entity: Entity): Entity {
    this.#entities.add(entity);
    this.#unspawned.add(entity);
    return this.#configure(entity);
  }

  #spawn(entity: Entity): void {
    if (entity.isPlaced && this.#unspawned.delete(entity)) this.#options.onSpawn?.(entity.id);
  }

  /** Ends a life, and returns the one that waits after it. */
  #end(entity: Entity): Entity | undefined {
    const { id, stream } = entity;
    const despawn = this.#despawns.get(entity);
    const hasSpawned = entity === this.#entities.find(id) && !this.#unspawned.has(entity);
    this.#despawns.delete(entity);
    // The listener may read the last pose, or remove the entity again.
    this.#unspawned.add(entity);
    if (hasSpawned) this.#options.onDespawn?.(id);
    this.#unspawned.delete(entity);
    if (!stream.isEmpty) this.#tombstones.add(id, tombstoneOf(stream.timing, this.#timeline.now));
    return despawn?.next;
  }
}
