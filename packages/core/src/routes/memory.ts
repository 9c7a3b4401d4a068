import { hermite, POSITION, ROW, VELOCITY } from '../math/hermite.js';
import { addScaled, distance, length, load, store, type Vec3, vec3 } from '../math/vector.js';
import type { Motion } from '../predictors/predictor.js';
import { cellWidthFor, Grid } from './grid.js';

/** One unbroken run of one entity. Its times are on that entity's clock. */
export class Trail {
  endTime = -Infinity;
  endSlot = -1;
  count = 0;
  isClosed = false;
  /** The distance covered since a sample last went into the grid. */
  unindexed = Infinity;

  constructor(
    /** Who drove it. Only its identity matters. */
    readonly owner: object | undefined,
    /** How many times the memory had been cleared. */
    readonly era: number,
  ) {}
}

/** A place on a trail. */
export interface Cursor {
  trail: Trail;
  slot: number;
}

/** Only this many entities record at once, so that a crowd leaves a few long trails and not thousands of stubs. */
const SEATS = 32;
const FIRST_ROWS = 256;

const previous = vec3();

/** Trails of samples in one ring, indexed in space. When the ring is full, the oldest sample makes way. */
export class Memory {
  size = 0;
  era = 0;
  rows = new Float64Array(FIRST_ROWS * ROW);
  readonly trailOf: Trail[] = [];
  readonly grid = new Grid((slot) => this.ageOf(slot));
  /** The trails being recorded. */
  readonly seats: (Trail | undefined)[] = new Array(SEATS).fill(undefined);
  /** The distance along its trail at each sample. */
  private readonly odometer: number[] = [];
  private readonly next: number[] = [];
  private readonly before: number[] = [];
  private head = 0;
  private watches = 0;

  constructor(readonly capacity: number) {}

  /** How many samples have been stored since this one. */
  ageOf(slot: number): number {
    return slot < this.head ? this.head - 1 - slot : this.head - 1 - slot + this.capacity;
  }

  /** Whether a slot will outlast the predictions made from it now. */
  isSafe({ trail, slot }: Cursor): boolean {
    return trail.era === this.era && this.trailOf[slot] === trail && this.ageOf(slot) < this.capacity * 0.97;
  }

  /** Spreads the entities that wait for a seat over all of them. */
  nextSeatToWatch(): number {
    return this.watches++ % SEATS;
  }

  append(trail: Trail, time: number, position: Vec3, velocity: Vec3): void {
    const slot = this.head;
    if (slot * ROW === this.rows.length) {
      const grown = new Float64Array(Math.min(2 * slot, this.capacity) * ROW);
      grown.set(this.rows);
      this.rows = grown;
    }
    this.head = (slot + 1) % this.capacity;
    this.size = Math.min(this.size + 1, this.capacity);
    const joins = this.trailOf[trail.endSlot] === trail && trail.endSlot !== slot;
    const step = joins ? distance(position, load(previous, this.rows, trail.endSlot * ROW + POSITION)) : 0;
    if (joins) this.next[trail.endSlot] = slot;
    this.odometer[slot] = joins ? this.odometer[trail.endSlot] + step : 0;
    trail.unindexed += step;
    this.rows[slot * ROW] = time;
    store(this.rows, slot * ROW + POSITION, position);
    store(this.rows, slot * ROW + VELOCITY, velocity);
    this.trailOf[slot] = trail;
    this.before[slot] = joins ? trail.endSlot : -1;
    this.next[slot] = -1;
    trail.endSlot = slot;
    trail.endTime = time;
    trail.count++;

    const speed = length(velocity);
    if (speed > 0 && trail.unindexed >= cellWidthFor(speed) / 3) {
      this.grid.add(slot, position, velocity);
      trail.unindexed = 0;
    } else this.grid.skip(slot);
  }

  /** The motion on a trail at `time`, going straight on beyond its first sample and beyond `endTime`. Returns the distance along the trail. */
  replay(cursor: Cursor, time: number, endTime: number, out: Motion): number {
    const { rows } = this;
    const held = Math.min(time, endTime);
    let { slot } = cursor;
    while (rows[slot * ROW] > held && this.earlier(slot) >= 0) slot = this.before[slot];
    while (this.next[slot] >= 0 && rows[this.next[slot] * ROW] <= held) slot = this.next[slot];
    cursor.slot = slot;
    const at = slot * ROW;
    const next = this.next[slot];
    const { odometer } = this;
    if (time >= rows[at] && time < endTime && next >= 0) {
      hermite(out, rows, at, next * ROW, time);
      return odometer[slot] + ((odometer[next] - odometer[slot]) * (time - rows[at])) / (rows[next * ROW] - rows[at]);
    }
    const seconds = (time - rows[at]) / 1000;
    load(out.velocity, rows, at + VELOCITY);
    addScaled(out.position, load(out.position, rows, at + POSITION), out.velocity, seconds);
    return odometer[slot] + length(out.velocity) * seconds;
  }

  /** Every trail, oldest first, as its rows. */
  trails(): number[][][] {
    const rowsByTrail = new Map<Trail, number[][]>();
    for (let age = this.size - 1; age >= 0; age--) {
      const slot = (this.head - 1 - age + this.capacity) % this.capacity;
      const rows = rowsByTrail.get(this.trailOf[slot]) ?? [];
      rows.push([...this.rows.subarray(slot * ROW, (slot + 1) * ROW)]);
      rowsByTrail.set(this.trailOf[slot], rows);
    }
    return [...rowsByTrail.values()];
  }

  /** The rows stay until they are overwritten, as predictions under way still read them. */
  clear(): void {
    for (const trail of this.seats) if (trail) trail.isClosed = true;
    this.grid.clear();
    this.size = 0;
    this.era++;
  }

  /** The sample before this one, or −1 if there was none or it has been overwritten. */
  private earlier(slot: number): number {
    const before = this.before[slot];
    return before >= 0 && this.next[before] === slot ? before : -1;
  }
}
