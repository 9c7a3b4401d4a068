import type { Point } from '../geometry.js';

/** A spatial hash: finds what is near a point, at a cost that depends on the density and not on the size of the world. */
export class Tiles<Item extends Point> {
  /** The grid repeats after this many tiles each way, so that any world fits. It is a power of two. */
  readonly #period: number;
  /** Each tile's first item, and each item's next, as an index plus 1. Flat arrays keep a large world in the cache. */
  readonly #first: Int32Array;
  readonly #next: Int32Array;
  readonly #places: Float64Array;

  constructor(
    private readonly items: readonly Item[],
    private readonly size: number,
  ) {
    this.#period = 2 ** Math.ceil(Math.log2(2 * items.length + 1) / 2);
    this.#first = new Int32Array(this.#period ** 2);
    this.#next = new Int32Array(items.length);
    this.#places = new Float64Array(2 * items.length);
    for (let i = 0; i < items.length; i++) {
      const { x, y } = items[i];
      const tile = this.#tileAt(Math.floor(x / size), Math.floor(y / size));
      this.#next[i] = this.#first[tile];
      this.#first[tile] = i + 1;
      this.#places[2 * i] = x;
      this.#places[2 * i + 1] = y;
    }
  }

  within({ x, y }: Point, radius: number): Item[] {
    const span = Math.min(this.#period, Math.ceil((2 * radius) / this.size) + 1);
    const column = Math.floor((x - radius) / this.size) | 0;
    const row = Math.floor((y - radius) / this.size) | 0;
    const places = this.#places;
    const found: Item[] = [];
    for (let across = 0; across < span; across++) {
      for (let down = 0; down < span; down++) {
        for (let i = this.#first[this.#tileAt(column + across, row + down)] - 1; i >= 0; i = this.#next[i] - 1) {
          if ((places[2 * i] - x) ** 2 + (places[2 * i + 1] - y) ** 2 <= radius * radius) found.push(this.items[i]);
        }
      }
    }
    return found;
  }

  #tileAt(column: number, row: number): number {
    return (column & (this.#period - 1)) * this.#period + (row & (this.#period - 1));
  }
}
