import { POSITION, ROW, VELOCITY } from '../math/hermite.js';
import { distance, length, load, store, type Vec3, vec3 } from '../math/vector.js';
import { cellWidthFor, Grid } from './grid.js';

/** One unbroken run of one entity. Its times are on that entity's clock. */
export class Trail {
  endTime = -Infinity;
  endSlot = -1;
  count = 0;
  isClosed = false;
  /** When it was last added to, on the receiver's clock. */
  heardAt = 0;
  /** The distance covered since a sample last went into the grid. */
  unindexed = Infinity;

  constructor(
    /** A serial number from the memory, like `owner`, who drove it. A loaded trail is its own owner. */
    readonly id: number,
    readonly owner = id,
  ) {}
}

/** A sample is a row of a motion table, then the distance along its trail: one line of the processor's cache. */
export const enum Sample {
  Odometer = 7,
  Size,
}

/** Only this many entities record at once, so that a crowd leaves a few long trails and not thousands of stubs. */
const SEATS = 32;
const FIRST_SAMPLES = 256;

const previous = vec3();

/** Trails of samples in one ring, indexed in space. When the ring is full, the oldest sample makes way. */
export class Memory {
  size = 0;
  written = 0;
  /** The last serial number given out. Trails up to `clearedAt` are forgotten. */
  serial = 0;
  samples = new Float64Array(FIRST_SAMPLES * Sample.Size);
  readonly trailOf: Trail[] = [];
  /** The slots after and before each one on its trail, or −1. The one before may have been overwritten since. */
  readonly next: number[] = [];
  readonly before: number[] = [];
  readonly grid = new Grid(this);
  /** The trails being recorded. */
  readonly seats: (Trail | undefined)[] = new Array(SEATS).fill(undefined);
  #head = 0;
  #clearedAt = 0;

  constructor(readonly capacity: number) {}

  /** How many samples have been stored since this one. */
  ageOf(slot: number): number {
    return this.#head - 1 - slot + (slot < this.#head ? 0 : this.capacity);
  }

  /** Whether a slot is still on that trail, and will outlast the predictions made from it now. */
  isSafe(slot: number, trailId: number): boolean {
    return trailId > this.#clearedAt && this.trailOf[slot].id === trailId && this.ageOf(slot) < this.capacity * 0.97;
  }

  append(trail: Trail, time: number, position: Vec3, velocity: Vec3): void {
    const slot = this.#head;
    const at = slot * Sample.Size;
    if (at === this.samples.length) {
      const grown = new Float64Array(Math.min(2 * slot, this.capacity) * Sample.Size);
      grown.set(this.samples);
      this.samples = grown;
    }
    const { samples } = this;
    const { endSlot } = trail;
    this.#head = (slot + 1) % this.capacity;
    this.written++;
    this.size = Math.min(this.size + 1, this.capacity);
    const joins = endSlot >= 0 && this.trailOf[endSlot] === trail && endSlot !== slot;
    const step = joins ? distance(position, load(previous, samples, endSlot * Sample.Size + POSITION)) : 0;
    if (joins) this.next[endSlot] = slot;
    samples[at] = trail.endTime = time;
    store(samples, at + POSITION, position);
    store(samples, at + VELOCITY, velocity);
    samples[at + Sample.Odometer] = joins ? samples[endSlot * Sample.Size + Sample.Odometer] + step : 0;
    this.trailOf[slot] = trail;
    this.before[slot] = joins ? endSlot : -1;
    this.next[slot] = -1;
    trail.endSlot = slot;
    trail.count++;
    trail.unindexed += step;

    const speed = length(velocity);
    if (speed > 0 && trail.unindexed >= cellWidthFor(speed) / 3) {
      this.grid.add(slot, position, speed);
      trail.unindexed = 0;
    } else this.grid.skip(slot);
  }

  /** Every trail, oldest first, as its rows. */
  trails(): number[][][] {
    const rowsByTrail = new Map<Trail, number[][]>();
    for (let age = this.size - 1; age >= 0; age--) {
      const slot = (this.#head - 1 - age + this.capacity) % this.capacity;
      const rows = rowsByTrail.get(this.trailOf[slot]) ?? [];
      rows.push([...this.samples.subarray(slot * Sample.Size, slot * Sample.Size + ROW)]);
      rowsByTrail.set(this.trailOf[slot], rows);
    }
    return [...rowsByTrail.values()];
  }

  /** The samples stay until they are overwritten, as predictions under way still read them. */
  clear(): void {
    for (const trail of this.seats) if (trail) trail.isClosed = true;
    this.grid.clear();
    this.size = 0;
    this.#clearedAt = this.serial;
  }
}
