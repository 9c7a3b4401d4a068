import type { Vec3 } from '@ghostline/core';
import { lerp, vec3 } from '@ghostline/core/internal/inspection';

/** Where an entity really was at a time, in ms. */
export interface TrueSample {
  time: number;
  position: Vec3;
  /** A count of its jumps. No path leads from one count to the next. */
  resets: number;
}

/** A place between two samples, `share` of the way from one to the other. */
export interface Truth<Sample> {
  position: Vec3;
  from: Sample;
  to: Sample;
  share: number;
}

/** One entity's real path, as straight lines between its latest samples. */
export class TruePath<Sample extends TrueSample = TrueSample> {
  readonly #samples: Sample[] = [];

  constructor(
    private readonly capacity: number,
    /** Samples further apart than this many ms have a hole between them, as after a lost connection. */
    public widestGap: number,
  ) {}

  get newest(): Sample | undefined {
    return this.#samples.at(-1);
  }

  /** Ignores a sample that is no later than the newest. */
  add(sample: Sample): void {
    if (sample.time <= (this.newest?.time ?? -Infinity)) return;
    if (this.#samples.push(sample) > this.capacity) this.#samples.shift();
  }

  /** Where the entity was at `time`, or undefined if that is not known. Across a jump, it is still before it. */
  at(time: number): Truth<Sample> | undefined {
    let index = this.#samples.length - 1;
    while (index >= 0 && this.#samples[index].time > time) index--;
    const from = this.#samples[index];
    const to = this.#samples[index + 1];
    if (!from || !to || to.time - from.time > this.widestGap) return undefined;
    const share = from.resets === to.resets ? (time - from.time) / (to.time - from.time) : 0;
    return { position: lerp(vec3(), from.position, to.position, share), from, to, share };
  }
}
