import { POSITION, ROW } from '../../../math/hermite.js';
import { distance, load, type Vec3, vec3 } from '../../../math/vector.js';

/** A sample is a row of a motion table, then the distance along its trail. */
export const ODOMETER = ROW;
export const SAMPLE = ROW + 1;

/** Forgotten samples are cut off once they are this many, and half of the trail. */
const SAMPLES_PER_CUT = 64;

const previous = vec3();

/** One unbroken run of one entity. Its times are on that entity's clock. */
export class Trail {
  /** Only ever added to: a cut makes a new array, so a prediction under way can go on reading the old one. */
  rows: number[] = [];
  /** Counts of samples from the trail's start: all that it has had, those forgotten, and those cut from `rows`. */
  count = 0;
  forgotten = 0;
  cut = 0;
  endTime = -Infinity;
  isClosed = false;
  /** When it was last added to, on the receiver's clock. */
  heardAt = 0;
  /** The odometer at which a sample last went into the grid. */
  indexedAt = -Infinity;

  /** `owner` stands for whoever drove it. */
  constructor(readonly owner: object = {}) {}

  append(time: number, position: Vec3, velocity: Vec3): void {
    const { rows } = this;
    const last = rows.length - SAMPLE;
    const odometer = last < 0 ? 0 : rows[last + ODOMETER] + distance(position, load(previous, rows, last + POSITION));
    rows.push(time, position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, odometer);
    this.endTime = time;
    this.count++;
  }

  forgetOldest(): void {
    const spare = ++this.forgotten - this.cut;
    if (spare < SAMPLES_PER_CUT || spare < this.count - this.forgotten) return;
    this.rows = this.rows.slice(spare * SAMPLE);
    this.cut = this.forgotten;
  }

  /** The samples still remembered, as they are saved. */
  save(): number[][] {
    return Array.from({ length: this.count - this.forgotten }, (_, i) => {
      const at = (this.forgotten - this.cut + i) * SAMPLE;
      return this.rows.slice(at, at + ROW);
    });
  }
}
