import type { Observation, Receipt, Snapshot, Vec3 } from '@ghostline/core';
import { type EntityContext, enterFrame, leaveFrame, type Placement, quat } from '@ghostline/core/internal/inspection';
import type { Recorder } from '@ghostline/core/internal/recorder';
import { AddedLink } from './added-link.js';
import { Arrivals } from './arrivals.js';
import { DrawnError } from './drawn-error.js';
import { EntityRecording } from './entity-recording.js';
import { SenderTime } from './sender-time.js';
import { entityWarnings } from './warnings.js';

/** One entity's row of the panel. A figure is undefined until it is known. */
export interface Reading {
  id: string;
  /** Per second. */
  rate: number;
  /** In ms. */
  jitter: number | undefined;
  age: number | undefined;
  /** In the game's units. */
  error: number | undefined;
  /** Without it, the age and the error take the stated latency on trust. */
  hasSharedClock: boolean;
  warnings: string[];
}

/** Where an entity's last snapshot and its pose are, in the world. */
export interface Marker {
  id: string;
  snapshot: Vec3;
  pose: Vec3;
}

/** What is kept of a snapshot on its way to the kernel. */
export interface Sent {
  /** In ms, or NaN for none. */
  stamp: number;
  position: Vec3;
  parent: string | undefined;
  /** The entity's teleports, and changes of parent or clock, so far. */
  resets: number;
}

/** What the probe knows of one id. */
export class WatchedEntity {
  readonly link: AddedLink;
  /** Core's warnings about it, by cause. */
  readonly warnings = new Map<string, string>();
  /** When the game last passed a snapshot of it. */
  heardAt = -Infinity;
  /** The least delay that the link added to the snapshot being handed over. */
  addedLatency = 0;
  isRemoved = false;
  /** Whether the game has called `despawn` since its last snapshot, so that the next is a new life. */
  isDespawned = false;
  #statedLatency = 0;
  #lastSent: Sent | undefined;
  #lastAccepted: Sent | undefined;
  readonly #time = new SenderTime();
  readonly #accepted = new Arrivals();
  readonly #unused = new Arrivals();
  readonly #error: DrawnError;
  readonly #recording: EntityRecording;

  constructor(
    readonly id: string,
    private readonly context: EntityContext,
    recorder: Recorder,
    seed: number,
  ) {
    this.link = new AddedLink(seed);
    this.#error = new DrawnError(context.world.wrapping);
    this.#recording = new EntityRecording(id, recorder, context.world.wrapping);
  }

  /** Whether it has lived in the kernel, and left. */
  get hasEnded(): boolean {
    return this.#lastAccepted !== undefined && !this.context.find(this.id);
  }

  /** Takes a valid snapshot as the game passed it, and what core read from it. */
  noteSent(snapshot: Snapshot, read: Observation, arrivedAt: number, statedLatency = 0): Sent {
    const { time: stamp, position, parent, teleport } = read;
    const order = this.#time.observe(stamp, arrivedAt);
    const jumps = order === 'new clock' || this.isDespawned || teleport || parent !== this.#lastSent?.parent;
    const sent = { stamp, position: { ...position }, parent, resets: (this.#lastSent?.resets ?? 0) + Number(jumps) };
    if (order === 'late') return sent;
    if (order === 'new clock') this.#error.restart();
    if (jumps) this.#recording.interrupt();
    this.isDespawned = false;
    this.#lastSent = sent;
    this.#statedLatency = statedLatency;
    this.#error.addTruth(this.#time.newest, position, sent.resets);
    this.#recording.add(this.#time.newest + this.#time.origin, read, snapshot.rotation);
    return sent;
  }

  /** Takes what the kernel made of that snapshot. */
  noteReceipt(sent: Sent, receipt: Receipt, arrivedAt: number): void {
    (receipt === 'accepted' ? this.#accepted : this.#unused).add(arrivedAt, arrivedAt - sent.stamp);
    if (receipt === 'accepted') this.#lastAccepted = sent;
  }

  /** Keeps the pose that has just been drawn, to score it later. A rider's is scored in its parent's frame. */
  notePose(drawTime: number): void {
    const entity = this.context.find(this.id);
    const last = this.#lastAccepted;
    const position = entity?.isPlaced && last && this.#moved(entity.pose.position, last.parent, enterFrame);
    if (!position) return;
    // With no shared clock, the quickest snapshot is taken to have had the stated latency, as it is in core.
    const offset = this.#hasSharedClock ? 0 : this.#statedLatency - this.#time.leastTransit;
    this.#error.addDrawn(drawTime + offset, position, last.resets);
  }

  settle(now: number): void {
    this.#error.settle(now);
  }

  marker(): Marker | undefined {
    const entity = this.context.find(this.id);
    const last = this.#lastAccepted;
    const snapshot = entity?.isPlaced && last && this.#moved(last.position, last.parent, leaveFrame);
    if (!snapshot) return undefined;
    this.context.world.wrapping.unwrap(snapshot, entity.pose.position);
    return { id: this.id, snapshot, pose: entity.pose.position };
  }

  read(now: number): Reading {
    const entity = this.context.find(this.id);
    const hasSharedClock = this.#hasSharedClock;
    const noticed = entityWarnings({
      status: entity?.pose.status,
      mayRest: Boolean(entity?.isOverridden || entity?.stream.timing.options.sendsOnChange),
      sharedTransit: hasSharedClock ? this.#time.leastTransit : undefined,
      accepted: this.#accepted.count(now),
      unused: this.#unused.count(now),
    });
    return {
      id: this.id,
      rate: this.#accepted.rate(now),
      jitter: this.#accepted.jitter(now),
      age: entity?.diagnose()?.age,
      error: this.#error.mean,
      hasSharedClock,
      warnings: [...this.warnings.values(), ...noticed],
    };
  }

  get #hasSharedClock(): boolean {
    return this.context.find(this.id)?.stream.timing.mode === 'shared';
  }

  /** A copy of a position, taken into or out of a parent's frame. Undefined while that parent has no pose. */
  #moved(position: Vec3, parent: string | undefined, move: typeof enterFrame): Vec3 | undefined {
    if (parent === undefined) return { ...position };
    const carrier = this.context.find(parent);
    if (!carrier?.isPlaced) return undefined;
    const moved: Placement = { position: { ...position }, rotation: quat() };
    move(moved, { position: carrier.pose.position, rotation: carrier.frameRotation });
    return moved.position;
  }
}
