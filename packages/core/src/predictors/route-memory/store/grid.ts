import { power } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vector.js';

/** A cell is about as wide as this many seconds of travel, so the grid fits any unit and any speed. */
const CELL_SECONDS = 0.8;
/** A search also covers passes that were this many times faster or slower. */
const SPEED_SPREAD = 1.7;
const BUCKETS = 8192;
/** Entries looked at per cell, newest first. It bounds the cost of a search however crowded the memory is. */
const MOST_SCANNED = 48;

/** Cell widths are powers of four. */
const levelOf = (speed: number): number => Math.round(Math.log2(speed * CELL_SECONDS) / 2);

export const cellWidthFor = (speed: number): number => power(4, levelOf(speed));

const bucketOf = (level: number, x: number, y: number, z: number): number =>
  (Math.imul(Math.imul(x, 0x2545f491) ^ Math.imul(y, 0x1b873593) ^ Math.imul(z, 0x3c6ef35f) ^ level, 0x9e3779b1) >>>
    16) %
  BUCKETS;

/** A spatial hash over the places of a ring. Nothing is ever unlinked: a chain ends where the ring has overwritten it. */
export class Grid {
  readonly #heads = new Int32Array(BUCKETS).fill(-1);
  readonly #older: number[] = [];
  readonly #ring: { ageOf(place: number): number };

  constructor(ring: { ageOf(place: number): number }) {
    this.#ring = ring;
  }

  /** A place that is not to be found still needs its old link cut. */
  skip(place: number): void {
    this.#older[place] = -1;
  }

  add(place: number, { x, y, z }: Vec3, speed: number): void {
    const level = levelOf(speed);
    const k = power(4, -level);
    const bucket = bucketOf(level, Math.floor(x * k), Math.floor(y * k), Math.floor(z * k));
    this.#older[place] = this.#heads[bucket];
    this.#heads[bucket] = place;
  }

  /** Visits the places within half a cell of a position, and some further off, for as long as `visit` returns true. */
  near({ x, y, z }: Vec3, speed: number, visit: (place: number) => boolean): void {
    const ring = this.#ring;
    const coarsest = levelOf(speed * SPEED_SPREAD);
    for (let level = levelOf(speed / SPEED_SPREAD); level <= coarsest; level++) {
      const k = power(4, -level);
      const i = Math.floor(x * k - 0.5) | 0;
      const j = Math.floor(y * k - 0.5) | 0;
      const l = Math.floor(z * k - 0.5) | 0;
      for (let corner = 0; corner < 8; corner++) {
        let place = this.#heads[bucketOf(level, i + (corner & 1), j + ((corner >> 1) & 1), l + (corner >> 2))];
        for (let scanned = 0, age = -1; place >= 0 && scanned < MOST_SCANNED && ring.ageOf(place) > age; scanned++) {
          if (!visit(place)) return;
          age = ring.ageOf(place);
          place = this.#older[place];
        }
      }
    }
  }

  clear(): void {
    this.#heads.fill(-1);
  }
}
