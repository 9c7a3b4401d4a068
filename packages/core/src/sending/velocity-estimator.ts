import { addScaled, copy, distance, length, rate, type Vec3, vec3 } from '../math/vector.js';

/** Stillness shorter than this, between moves, is a game reading its physics faster than it steps. */
const LONGEST_STEP_MS = 60;
/** That is forgotten after this long, and no velocity is taken over longer. */
const WINDOW_MS = 1000;

interface Sample {
  time: number;
  position: Vec3;
}

const [chord, onChord] = [vec3(), vec3()];

/**
 * Tells the velocity from the positions that a sender is given. Where they are read faster than the physics steps,
 * some are repeats, and the rest are stale by up to the time between reads.
 */
export class VelocityEstimator {
  /** Newest first. */
  readonly #samples: Sample[] = [];
  #readAt = 0;
  #movedAt = -Infinity;
  /** When a repeat was last seen, and the ms between steps and between reads then. */
  #repeatedAt = -Infinity;
  #stepMs = 0;
  #readMs = 0;

  /** Takes each read, and returns whether it only repeats the last step. */
  isRepeat(time: number, position: Vec3): boolean {
    const sinceMove = time - this.#movedAt;
    const [last] = this.#samples;
    const readAt = this.#readAt;
    this.#readAt = time;
    if (time - this.#repeatedAt > WINDOW_MS) this.#stepMs = this.#readMs = 0;
    if (last && distance(position, last.position) === 0) return sinceMove < 1.5 * this.#stepMs;
    if (readAt > this.#movedAt && sinceMove < LONGEST_STEP_MS) {
      this.#repeatedAt = time;
      this.#stepMs = sinceMove;
      this.#readMs = time - readAt;
    }
    this.#movedAt = time;
    return false;
  }

  /** Writes the slope of the longest chord to the new position that staleness alone parts from those between. */
  add(time: number, position: Vec3, isTeleport: boolean, out: Vec3): void {
    const samples = this.#samples;
    if (isTeleport) samples.length = 0;
    let kept = 0;
    for (const from of samples) {
      rate(chord, from.position, position, (time - from.time) / 1000);
      const tolerance = (length(chord) * this.#readMs) / 1000;
      const isOff = (sample: Sample, index: number): boolean =>
        index < kept &&
        distance(addScaled(onChord, position, chord, (sample.time - time) / 1000), sample.position) >= tolerance;
      if (kept > 0 && (time - from.time > WINDOW_MS || samples.some(isOff))) break;
      copy(out, chord);
      kept++;
    }
    samples.length = kept;
    samples.unshift({ time, position: { ...position } });
  }
}
