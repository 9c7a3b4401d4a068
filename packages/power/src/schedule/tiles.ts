import type { Point } from '../geometry.js';

/** Tiles this many apart share a list. That costs a few distance checks, and keeps every key a small integer. */
const PERIOD = 2 ** 15;

const keyOf = (column: number, row: number): number => (column & (PERIOD - 1)) * PERIOD + (row & (PERIOD - 1));

/** Finds what is near a point, at a cost that depends on the density and not on the size of the world. */
export class Tiles<Item extends Point> {
  readonly #lists = new Map<number, Item[]>();

  constructor(
    private readonly items: readonly Item[],
    private readonly size: number,
  ) {
    for (const item of items) {
      const key = keyOf(Math.floor(item.x / size), Math.floor(item.y / size));
      const list = this.#lists.get(key);
      if (list) list.push(item);
      else this.#lists.set(key, [item]);
    }
  }

  within({ x, y }: Point, radius: number): Item[] {
    const isNear = (item: Item): boolean => (item.x - x) ** 2 + (item.y - y) ** 2 <= radius * radius;
    const span = Math.ceil((2 * radius) / this.size) + 1;
    if (span * span > this.items.length) return this.items.filter(isNear);
    const firstColumn = Math.floor((x - radius) / this.size);
    const firstRow = Math.floor((y - radius) / this.size);
    const found: Item[] = [];
    for (let i = 0; i < span; i++) {
      for (let j = 0; j < span; j++) {
        const list = this.#lists.get(keyOf(firstColumn + i, firstRow + j));
        if (list) for (const item of list) if (isNear(item)) found.push(item);
      }
    }
    return found;
  }
}
