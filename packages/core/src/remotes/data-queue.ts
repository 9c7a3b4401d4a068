import { isObject } from '../check.js';
import type { Instant } from '../timing/index.js';

/** At this many, the oldest waiting value is released early. */
const MOST_WAITING = 256;
/** Objects and levels copied per snapshot. Past these, as in a cycle, the rest is kept by reference. */
const MOST_OBJECTS = 4096;
const MOST_LEVELS = 16;

/** Copies plain objects, arrays and typed arrays. An instance of a class is the game's to keep unchanged. */
function copyOf(value: unknown, level: number, budget: { objects: number }): unknown {
  if (!isObject(value) || level > MOST_LEVELS || budget.objects-- <= 0) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, level + 1, budget));
  if (ArrayBuffer.isView(value) && !(value instanceof DataView)) return Uint8Array.prototype.slice.call(value);
  const kind = Object.getPrototypeOf(value);
  if (kind !== Object.prototype && kind !== null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item, level + 1, budget)]));
}

/** Holds each snapshot's `data` until its time is drawn. */
export class DataQueue {
  #current: { time: number; data: unknown } | undefined;
  readonly #waiting: { time: number; data: unknown }[] = [];

  add(time: number, data: unknown, isSpawn: boolean): void {
    if (this.#current && time <= this.#current.time) return;
    const waiting = this.#waiting;
    const at = waiting.findLastIndex((entry) => entry.time <= time) + 1;
    waiting.splice(at, 0, { time, data: copyOf(data, 0, { objects: MOST_OBJECTS }) });
    // A spawn is drawn at once, so its data is too.
    if (isSpawn || waiting.length > MOST_WAITING) this.#current = waiting.shift();
  }

  /** The newest that is due by the instant's `shownTime`. */
  at(instant: Instant): unknown {
    const waiting = this.#waiting;
    while (waiting.length > 0 && waiting[0].time <= instant.shownTime) this.#current = waiting.shift();
    return this.#current?.data;
  }
}
