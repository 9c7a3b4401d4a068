import { isObject } from '../check.js';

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
  #current: unknown;
  #currentTime = -Infinity;
  readonly #waiting: { time: number; data: unknown }[] = [];

  add(time: number, data: unknown, isSpawn: boolean): void {
    if (time <= this.#currentTime) return;
    const waiting = this.#waiting;
    let at = waiting.length;
    while (at > 0 && waiting[at - 1].time > time) at--;
    waiting.splice(at, 0, { time, data: isObject(data) ? copyOf(data, 0, { objects: MOST_OBJECTS }) : data });
    // A spawn is drawn at once, so its data is too.
    if (isSpawn || waiting.length > MOST_WAITING) this.at([waiting[0].time], 0);
  }

  /** Releases what is due by the time at `times[index]`, which V8 would allocate to pass. */
  at(times: number[], index: number): unknown {
    while (this.#waiting.length > 0 && this.#waiting[0].time <= times[index]) {
      this.#current = this.#waiting[0].data;
      this.#currentTime = this.#waiting[0].time;
      this.#waiting.shift();
    }
    return this.#current;
  }

  /** For a change of clock, after which the old times mean nothing. */
  flush(): void {
    this.at([Infinity], 0);
    this.#currentTime = -Infinity;
  }
}
