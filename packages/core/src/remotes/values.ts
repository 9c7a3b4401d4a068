import type { Instant } from '../timing/index.js';

/** At this many, a value's oldest key is dropped: over four seconds' worth at 60 Hz. */
const MOST_KEYS = 256;
/** An entity keeps this many names, and ignores further ones. */
export const MOST_VALUES = 64;

interface Key {
  time: number;
  value: number;
}

/** One value's keys, oldest first. It runs straight from each to the next, and rests on the last. */
interface Track {
  name: string;
  keys: Key[];
  /** The time of the newest snapshot that had it. */
  newest: number;
}

function valueAt(keys: Key[], { shownTime }: Pick<Instant, 'shownTime'>): number {
  while (keys.length > 1 && keys[1].time <= shownTime) keys.shift();
  const from = keys[0];
  if (keys.length === 1 || shownTime <= from.time) return from.value;
  return from.value + ((keys[1].value - from.value) * (shownTime - from.time)) / (keys[1].time - from.time);
}

/** Smooths the snapshots' `values` on the pose's timeline. They are never extrapolated: health must not overshoot. */
export class Values {
  readonly #current: Record<string, number> = {};
  readonly #tracks: Track[] = [];

  /** Takes a snapshot's values, except where a newer one has come, while `shownTime` is being drawn. A change takes `ms`. */
  add(values: Readonly<Record<string, number>>, time: number, shownTime: number, ms: number): void {
    for (const [name, value] of Object.entries(values)) {
      const track = this.#tracks.find((each) => each.name === name);
      if (typeof value !== 'number' || (track && time <= track.newest)) continue;
      if (!track) {
        if (this.#tracks.length < MOST_VALUES) this.#tracks.push({ name, keys: [{ time, value }], newest: time });
        continue;
      }
      const { keys } = track;
      track.newest = time;
      const drawn = valueAt(keys, { shownTime });
      const start = Math.max(shownTime, time - ms);
      // A change that is already due sets out from what is drawn.
      if (start === shownTime && keys[keys.length - 1].time > time - ms / 2) keys.length = 0;
      const last = keys.at(-1);
      if (!last || last.time < start) keys.push({ time: start, value: last?.value ?? drawn });
      keys.push({ time: start + ms, value });
      keys.splice(0, keys.length - MOST_KEYS);
    }
  }

  at(instant: Instant): Readonly<Record<string, number>> {
    const tracks = this.#tracks;
    for (let i = 0; i < tracks.length; i++) this.#current[tracks[i].name] = valueAt(tracks[i].keys, instant);
    return this.#current;
  }
}
