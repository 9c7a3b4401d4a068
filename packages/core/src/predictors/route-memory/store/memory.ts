import { POSITION, VELOCITY } from '../../../math/hermite.js';
import { length, load, type Vec3, vec3 } from '../../../math/vector.js';
import type { TrackerContext } from '../../../types/predictor.js';
import { cellWidthFor, Grid } from './grid.js';
import { ODOMETER, SAMPLE, type Trail } from './trail.js';

export type Wrapping = TrackerContext['wrapping'];

/** Only this many entities record at once, so that a crowd leaves a few long trails and not thousands of stubs. */
const RECORDING_SLOTS = 32;

const vector = vec3();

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
  /** How many of the newest samples have yet to go into the grid. */
  #unindexed = 0;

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
    trail.append(time, position, velocity);
    this.#unindexed = Math.min(this.#unindexed + 1, this.capacity);
  }

  /** Brings the grid up to date. That waits for a search, as routes are loaded with no world to wrap them into. */
  index(wrapping: Wrapping): void {
    for (; this.#unindexed > 0; this.#unindexed--) {
      const place = (this.#head - this.#unindexed + this.capacity) % this.capacity;
      const trail = this.trailOf[place];
      const at = (this.sampleOf[place] - trail.cut) * SAMPLE;
      const odometer = trail.rows[at + ODOMETER];
      const speed = length(load(vector, trail.rows, at + VELOCITY));
      if (speed > 0 && odometer - trail.indexedAt >= cellWidthFor(speed) / 3) {
        wrapping.wrap(load(vector, trail.rows, at + POSITION));
        this.grid.add(place, vector, speed);
        trail.indexedAt = odometer;
      } else this.grid.skip(place);
    }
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
    this.size = this.#head = this.#unindexed = this.trailOf.length = 0;
  }
}
