import { length, type Vec3 } from '../../../math/vector.js';
import { cellWidthFor, Grid } from './grid.js';
import type { Trail } from './trail.js';

/** Only this many entities record at once, so that a crowd leaves a few long trails and not thousands of stubs. */
const RECORDING_SLOTS = 32;

/** Every remembered sample has a place in one ring, which is indexed in space. When it is full, the oldest makes way. */
export class Memory {
  size = 0;
  /** For each place in the ring: the trail, and the sample's number on it. */
  readonly trailOf: Trail[] = [];
  readonly sampleOf: number[] = [];
  readonly grid = new Grid(this);
  /** The trails being recorded. */
  readonly recording: (Trail | undefined)[] = new Array(RECORDING_SLOTS).fill(undefined);
  #head = 0;

  constructor(readonly capacity: number) {}

  /** How many samples have been stored since the one at this place. */
  ageOf(place: number): number {
    return this.#head - 1 - place + (place < this.#head ? 0 : this.capacity);
  }

  append(trail: Trail, time: number, position: Vec3, velocity: Vec3): void {
    const place = this.#head;
    this.#head = (place + 1) % this.capacity;
    if (this.size < this.capacity) this.size++;
    else this.trailOf[place].forgetOldest();
    this.trailOf[place] = trail;
    this.sampleOf[place] = trail.count;
    const odometer = trail.append(time, position, velocity);

    const speed = length(velocity);
    if (speed > 0 && odometer - trail.indexedAt >= cellWidthFor(speed) / 3) {
      this.grid.add(place, position, speed);
      trail.indexedAt = odometer;
    } else this.grid.skip(place);
  }

  /** Every trail, oldest first, as its rows. */
  trails(): number[][][] {
    const oldestFirst = [...this.trailOf.slice(this.#head), ...this.trailOf.slice(0, this.#head)];
    return [...new Set(oldestFirst)].map((trail) => trail.save());
  }

  clear(): void {
    for (const trail of this.trailOf) trail.forgotten = trail.count;
    for (const trail of this.recording) if (trail) trail.isClosed = true;
    this.grid.clear();
    this.size = this.#head = this.trailOf.length = 0;
  }
}
