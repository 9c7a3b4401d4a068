import { mix, wrapAngle } from '../math.js';
import type { TruthSample } from '../protocol/messages.js';
import { TICK_MS } from '../sim/ticks.js';

/** Samples kept for each car: 20 s of them. */
const KEPT = 400;
/** Samples further apart than this many ticks have a hole between them, as after a lost connection. */
const WIDEST_GAP = 6;

/** One car's real path, as far as the server has told it. */
export class TruePath {
  readonly #samples: TruthSample[] = [];

  get newest(): TruthSample | undefined {
    return this.#samples.at(-1);
  }

  add(samples: readonly TruthSample[]): void {
    for (const sample of samples) if (sample.tick > (this.newest?.tick ?? -1)) this.#samples.push(sample);
    this.#samples.splice(0, this.#samples.length - KEPT);
  }

  /** Where the car was at `time` (ms), or undefined if that is not known. Across a jump, it is still before it. */
  at(time: number): TruthSample | undefined {
    const tick = time / TICK_MS;
    let index = this.#samples.length - 1;
    while (index >= 0 && this.#samples[index].tick > tick) index--;
    const from = this.#samples[index];
    const to = this.#samples[index + 1];
    if (!from || !to || to.tick - from.tick > WIDEST_GAP) return undefined;
    const share = from.resets === to.resets ? (tick - from.tick) / (to.tick - from.tick) : 0;
    return {
      ...from,
      tick,
      x: mix(from.x, to.x, share),
      z: mix(from.z, to.z, share),
      heading: wrapAngle(from.heading + wrapAngle(to.heading - from.heading) * share),
    };
  }
}
