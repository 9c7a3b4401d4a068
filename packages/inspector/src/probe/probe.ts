import type { EntityId, Receipt, Snapshot } from '@ghostline/core';
import {
  createObservation,
  DrawTimeline,
  type EntityContext,
  type Inspection,
  isId,
  isNumber,
  readSnapshot,
} from '@ghostline/core/internal/inspection';
import type { Recorder } from '@ghostline/core/internal/recorder';
import { type Conditions, type HeldCall, isPerfect } from './added-link.js';
import { WINDOW } from './arrivals.js';
import { copySnapshot } from './copy-snapshot.js';
import { CLOCK_STEP } from './sender-time.js';
import { gameWarnings } from './warnings.js';
import { type Marker, type Reading, WatchedEntity } from './watched-entity.js';

/** What the panel changes while the game runs. */
export interface ProbeSettings {
  conditions: Conditions;
  /** Whether the game's `latency` option is raised by the added delay, as it would be by a measured ping. */
  raisesLatency: boolean;
}

interface ProbeParts {
  settings: ProbeSettings;
  recorder: Recorder;
  /** Called when the poses have moved. */
  onUpdate(): void;
}

/** All that the panel shows. The warnings are those that belong to no entity in it. */
interface Report {
  entities: Reading[];
  warnings: string[];
}

/** In ms: how often poses are sampled, and how often they are scored and entities that have left are forgotten. */
const SAMPLE_PERIOD = 30;
const SETTLE_PERIOD = 250;

/** Stands between a game and its kernel, from its making until `detach`. */
export class Probe {
  readonly #kernel: Inspection[0];
  readonly #context: EntityContext;
  /** The kernel's own, before the probe replaced parts of it. */
  readonly #world: EntityContext['world'];
  readonly #entities = new Map<string, WatchedEntity>();
  /** Of the game's calls. It tells the time of arrivals from that of frames, which a game may draw ahead or behind. */
  readonly #timeline = new DrawTimeline();
  readonly #read = createObservation();
  /** The entity whose snapshot the kernel is taking, and which a warning is therefore about. */
  #receiving: WatchedEntity | undefined;
  #undrawnSince: number | undefined;
  #sampledAt = -Infinity;
  #settledAt = -Infinity;
  #seed = 0;

  constructor(
    readonly inspection: Inspection,
    private readonly parts: ProbeParts,
  ) {
    const [inputs, context] = inspection;
    this.#kernel = { ...inputs };
    this.#context = context;
    this.#world = { ...context.world };
    inputs.receive = (id, snapshot, arrivedAt) => this.#receive(id, snapshot, arrivedAt);
    inputs.update = (drawTime) => this.#update(drawTime);
    inputs.despawn = (id, time) => this.#despawn(id, time);
    inputs.remove = (id) => this.#remove(id);
    inputs.clear = () => this.#clear();
    context.world.warn = (cause, message) => this.#warn(cause, message);
    context.world.latencyOf = (id) => this.#latencyOf(id);
  }

  /** Leaves the kernel as it was found, and hands it all that was held. */
  detach(): void {
    Object.assign(this.inspection[0], this.#kernel);
    Object.assign(this.#context.world, this.#world);
    this.#handOver((entity) => entity.link.takeAll(this.#timeline.now));
  }

  report(): Report {
    const { now, arrivedAt } = this.#timeline;
    for (const id of this.#kernel.ids()) this.#watch(id);
    const entities = [...this.#entities.values()];
    const listed = new Set(entities.flatMap(({ warnings }) => [...warnings.values()]));
    const others = [...this.#world.warned.values()].filter((message) => !listed.has(message));
    return {
      entities: entities.map((entity) => entity.read(now)),
      warnings: [...gameWarnings(arrivedAt - (this.#undrawnSince ?? arrivedAt)), ...others],
    };
  }

  markers(): Marker[] {
    return [...this.#entities.values()].flatMap((entity) => entity.marker() ?? []);
  }

  #receive(id: EntityId, snapshot: Snapshot, arrivedAt: number): Receipt {
    if (!isId(id) || !isNumber(arrivedAt)) return this.#kernel.receive(id, snapshot, arrivedAt);
    this.#noteArrival(arrivedAt);
    const entity = this.#watch(String(id));
    entity.heardAt = arrivedAt;
    // An invalid one is not held, so that the game still gets its receipt.
    if (readSnapshot(this.#read, snapshot, this.#world)) return this.#pass(entity, snapshot, arrivedAt);

    const sent = entity.noteSent(snapshot, this.#read, arrivedAt, this.#world.latencyOf(entity.id));
    const { conditions } = this.parts.settings;
    const isHeld = !(isPerfect(conditions) && entity.link.isEmpty);
    const given = isHeld ? copySnapshot(snapshot, this.#read) : snapshot;
    const deliver = (at: number): Receipt => {
      if (entity.isRemoved) return 'late';
      entity.addedLatency = Math.max(0, conditions.latency - conditions.jitter);
      const receipt = this.#pass(entity, given, at);
      entity.noteReceipt(sent, receipt, at);
      return receipt;
    };
    if (!isHeld) return deliver(arrivedAt);
    return entity.link.send(deliver, arrivedAt, conditions) ? 'accepted' : 'late';
  }

  #pass(entity: WatchedEntity, snapshot: Snapshot, arrivedAt: number): Receipt {
    this.#receiving = entity;
    try {
      return this.#kernel.receive(entity.id, snapshot, arrivedAt);
    } finally {
      this.#receiving = undefined;
    }
  }

  #noteArrival(arrivedAt: number): void {
    const before = this.#timeline.now;
    // What was held by a clock that has been set back would wait for it to catch up.
    if (arrivedAt < this.#timeline.arrivedAt - CLOCK_STEP) this.#handOver(({ link }) => link.takeAll(before));
    this.#timeline.arrive(arrivedAt);
    this.#undrawnSince ??= arrivedAt;
    // A hidden tab has no frames, but its snapshots still come.
    if (Math.abs(arrivedAt - this.#settledAt) < 2 * SETTLE_PERIOD) return;
    this.#handOver(({ link }) => link.takeDue(arrivedAt));
    this.#settle(arrivedAt);
  }

  #update(drawTime: number): void {
    if (isNumber(drawTime)) this.#timeline.draw(drawTime);
    const { now } = this.#timeline;
    this.#handOver(({ link }) => link.takeDue(now));
    this.#kernel.update(drawTime);
    this.#undrawnSince = undefined;
    if (Math.abs(drawTime - this.#sampledAt) >= SAMPLE_PERIOD) {
      this.#sampledAt = drawTime;
      for (const entity of this.#entities.values()) entity.notePose(drawTime);
    }
    if (Math.abs(now - this.#settledAt) >= SETTLE_PERIOD) this.#settle(now);
    this.parts.onUpdate();
  }

  /** A despawn came over the same network, so it waits behind the entity's snapshots. It is never lost. */
  #despawn(id: EntityId, time?: number): void {
    const entity = this.#entities.get(String(id));
    if (entity) entity.isDespawned = true;
    const { conditions } = this.parts.settings;
    const despawn = (): void => {
      if (!entity?.isRemoved) this.#kernel.despawn(id, time);
    };
    const { now } = this.#timeline;
    const mayWait = entity && now > -Infinity && !(isPerfect(conditions) && entity.link.isEmpty);
    if (!(mayWait && entity.link.send(despawn, now, { ...conditions, loss: 0 }))) despawn();
  }

  /** A removal is at once, as the game is about to destroy its object. What was held must not bring it back. */
  #remove(id: EntityId): void {
    this.#forget(this.#entities.get(String(id)));
    this.#kernel.remove(id);
  }

  #clear(): void {
    for (const entity of this.#entities.values()) this.#forget(entity);
    this.#kernel.clear();
  }

  #warn(cause: string, message: string): void {
    this.#receiving?.warnings.set(cause, message);
    this.#world.warn(cause, message);
  }

  #latencyOf(id: string): number | undefined {
    const stated = this.#world.latencyOf(id);
    const added = this.parts.settings.raisesLatency ? this.#entities.get(id)?.addedLatency : 0;
    return stated === undefined ? undefined : stated + (added ?? 0);
  }

  #handOver(take: (entity: WatchedEntity) => HeldCall[]): void {
    const calls = [...this.#entities.values()].flatMap(take).sort((a, b) => a.arrivedAt - b.arrivedAt);
    for (const { run, arrivedAt } of calls) run(arrivedAt);
  }

  #settle(now: number): void {
    this.#settledAt = now;
    for (const entity of this.#entities.values()) {
      entity.settle(now);
      const isUnknown = Math.abs(now - entity.heardAt) > WINDOW && !this.#context.find(entity.id);
      if (entity.link.isEmpty && (entity.hasEnded || isUnknown)) this.#forget(entity);
    }
  }

  #watch(id: string): WatchedEntity {
    const entity = this.#entities.get(id) ?? new WatchedEntity(id, this.#context, this.parts.recorder, ++this.#seed);
    this.#entities.set(id, entity);
    return entity;
  }

  #forget(entity: WatchedEntity | undefined): void {
    if (!entity) return;
    entity.isRemoved = true;
    this.#entities.delete(entity.id);
  }
}
