import type { Motion } from '../../../math/motion.js';
import { doubles } from '../../../math/shape.js';
import { store, type Vec3 } from '../../../math/vector.js';

/**
 * What a frame reads lies in one array, which is one miss of the cache. X, Y and Z have four coefficients each, and UP
 * three. `TIME` passes the time, which V8 would allocate to pass to so long a function.
 */
const [TIME, BEGIN, END, X, Y, Z, FLOOR, UP, SIZE] = [0, 1, 2, 3, 7, 11, 15, 16, 19];

const BLANK = doubles(SIZE);

/** One cubic piece of a trajectory, and the floor under it. Times are in ms. */
export class Cubic {
  readonly #numbers = BLANK.slice();

  get begin(): number {
    return this.#numbers[BEGIN];
  }

  get end(): number {
    return this.#numbers[END];
  }

  /** Becomes the parabola through three positions, at its two ends and half way. */
  passThrough(begin: number, end: number, positions: Vec3[]): void {
    const n = this.#numbers;
    const { 0: a, 1: b, 2: c } = positions;
    const rate = 1000 / (end - begin);
    n[BEGIN] = begin;
    n[END] = end;
    fitParabola(n, X, a.x, (b.x - a.x) * rate, (c.x - b.x) * rate);
    fitParabola(n, Y, a.y, (b.y - a.y) * rate, (c.y - b.y) * rate);
    fitParabola(n, Z, a.z, (b.z - a.z) * rate, (c.z - b.z) * rate);
  }

  /** Becomes the cubic between two motions. */
  join(begin: number, end: number, from: Motion, to: Motion): void {
    const n = this.#numbers;
    const rate = 1000 / (end - begin);
    n[BEGIN] = begin;
    n[END] = end;
    for (const [i, axis] of (['x', 'y', 'z'] as const).entries()) {
      const at = X + 4 * i;
      const chord = (to.position[axis] - from.position[axis]) * rate;
      n[at] = from.position[axis];
      n[at + 1] = from.velocity[axis];
      n[at + 2] = (3 * chord - 2 * from.velocity[axis] - to.velocity[axis]) * rate;
      n[at + 3] = (from.velocity[axis] + to.velocity[axis] - 2 * chord) * rate * rate;
    }
  }

  /** Holds no time, until it is made again. */
  clear(): void {
    this.#numbers[END] = -Infinity;
  }

  /** The curve between two forecasts can dip under a floor that both are on. */
  setFloor(height: number, up: Vec3): void {
    this.#numbers[FLOOR] = height;
    store(this.#numbers, UP, up);
  }

  /** Returns false, and writes nothing, if the piece does not hold that time. */
  sample(time: number, out: Motion): boolean {
    this.#numbers[TIME] = time;
    return evaluate(this.#numbers, out);
  }
}

/** `early` and `late` are the rises of its two halves, over its whole length in seconds. */
function fitParabola(n: number[], at: number, from: number, early: number, late: number): void {
  n[at] = from;
  n[at + 1] = 3 * early - late;
  n[at + 2] = (2000 * (late - early)) / (n[END] - n[BEGIN]);
  n[at + 3] = 0;
}

function evaluate(n: number[], { position, velocity }: Motion): boolean {
  if (!(n[TIME] >= n[BEGIN] && n[TIME] <= n[END])) return false;
  const t = (n[TIME] - n[BEGIN]) / 1000;
  position.x = n[X] + t * (n[X + 1] + t * (n[X + 2] + t * n[X + 3]));
  position.y = n[Y] + t * (n[Y + 1] + t * (n[Y + 2] + t * n[Y + 3]));
  position.z = n[Z] + t * (n[Z + 1] + t * (n[Z + 2] + t * n[Z + 3]));
  velocity.x = n[X + 1] + t * (2 * n[X + 2] + 3 * t * n[X + 3]);
  velocity.y = n[Y + 1] + t * (2 * n[Y + 2] + 3 * t * n[Y + 3]);
  velocity.z = n[Z + 1] + t * (2 * n[Z + 2] + 3 * t * n[Z + 3]);
  const depth = n[FLOOR] - position.x * n[UP] - position.y * n[UP + 1] - position.z * n[UP + 2];
  if (depth > 0) {
    const climb = velocity.x * n[UP] + velocity.y * n[UP + 1] + velocity.z * n[UP + 2];
    position.x += depth * n[UP];
    position.y += depth * n[UP + 1];
    position.z += depth * n[UP + 2];
    velocity.x -= climb * n[UP];
    velocity.y -= climb * n[UP + 1];
    velocity.z -= climb * n[UP + 2];
  }
  return true;
}
