import { motion } from '../../math/motion.js';
import { clamp } from '../../math/scalar.js';
import { copy, distance, length, type Vec3, vec3 } from '../../math/vector.js';
import type { History } from '../../types/predictor.js';

const GRADES_AVERAGED = 12;

/** A position as it was drawn, from a snapshot of that age. It is free while its time is Infinity. */
class Drawn {
  time = Infinity;
  age = 0;
  readonly position = vec3();
}

const truth = motion();

/** Notes what was drawn, and compares it with the truth when snapshots of that time arrive. */
export class ErrorMeter {
  error = 0;
  #unseenDistance = 0;
  #grades = 0;
  #lastNoted = -Infinity;
  readonly #pending = [new Drawn(), new Drawn()];

  get confidence(): number {
    if (this.#grades === 0) return 0.5;
    return this.error === 0 ? 1 : clamp(1 - this.error / this.#unseenDistance, 0, 1);
  }

  note(time: number, position: Vec3, age: number): void {
    if (time - this.#lastNoted < age / this.#pending.length) return;
    const drawn = this.#pending.find((pending) => pending.time === Infinity);
    if (!drawn) return;
    drawn.time = this.#lastNoted = time;
    drawn.age = Math.max(0, age);
    copy(drawn.position, position);
  }

  grade(history: History): void {
    for (const drawn of this.#pending) {
      if (drawn.time > history.time(0)) continue;
      if (history.sample(drawn.time, truth)) {
        const share = 1 / Math.min(++this.#grades, GRADES_AVERAGED);
        this.error += (distance(drawn.position, truth.position) - this.error) * share;
        this.#unseenDistance += ((length(truth.velocity) * drawn.age) / 1000 - this.#unseenDistance) * share;
      }
      drawn.time = Infinity;
    }
  }

  /** What was drawn before a teleport, or by another clock, cannot be graded against what follows. */
  forget(): void {
    for (const drawn of this.#pending) drawn.time = Infinity;
    this.#lastNoted = -Infinity;
  }
}
