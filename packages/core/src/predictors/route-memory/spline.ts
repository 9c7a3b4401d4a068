import type { Motion } from '../../math/motion.js';
import { doubles } from '../../math/shape.js';
import { store, type Vec3 } from '../../math/vector.js';

/** What a frame reads lies in one array, which is one miss of the cache and passes the time with no garbage. */
const enum At {
  Time,
  Begin,
  End,
  /** Four coefficients for each axis. */
  X,
  Y = X + 4,
  Z = Y + 4,
  Floor = Z + 4,
  Up,
  Size = Up + 3,
}

const BLANK = doubles(At.Size);

/** One cubic piece of a trajectory, and the floor under it. Times are in ms. */
export class Piece {
  readonly #numbers = BLANK.slice();

  get begin(): number {
    return this.#numbers[At.Begin];
  }

  get end(): number {
    return this.#numbers[At.End];
  }

  /** Becomes the parabola through three positions, at its two ends and half way. */
  passThrough(begin: number, end: number, positions: Vec3[]): void {
    const n = this.#numbers;
    const { 0: a, 1: b, 2: c } = positions;
    const rate = 1000 / (end - begin);
    n[At.Begin] = begin;
    n[At.End] = end;
    fitParabola(n, At.X, a.x, (b.x - a.x) * rate, (c.x - b.x) * rate);
    fitParabola(n, At.Y, a.y, (b.y - a.y) * rate, (c.y - b.y) * rate);
    fitParabola(n, At.Z, a.z, (b.z - a.z) * rate, (c.z - b.z) * rate);
  }

  /** Becomes the cubic between two motions. */
  join(begin: number, end: number, from: Motion, to: Motion): void {
    const n = this.#numbers;
    const rate = 1000 / (end - begin);
    n[At.Begin] = begin;
    n[At.End] = end;
    for (const [i, axis] of (['x', 'y', 'z'] as const).entries()) {
      const at = At.X + 4 * i;
      const chord = (to.position[axis] - from.position[axis]) * rate;
      n[at] = from.position[axis];
      n[at + 1] = from.velocity[axis];
      n[at + 2] = (3 * chord - 2 * from.velocity[axis] - to.velocity[axis]) * rate;
      n[at + 3] = (from.velocity[axis] + to.velocity[axis] - 2 * chord) * rate * rate;
    }
  }

  /** Holds no time, until it is made again. */
  clear(): void {
    this.#numbers[At.End] = -Infinity;
  }

  /** The curve between two forecasts can dip under a floor that both are on. */
  setFloor(height: number, up: Vec3): void {
    this.#numbers[At.Floor] = height;
    store(this.#numbers, At.Up, up);
  }

  /** Returns false, and writes nothing, if the piece does not hold that time. */
  sample(time: number, out: Motion): boolean {
    this.#numbers[At.Time] = time;
    return evaluate(this.#numbers, out);
  }
}

/** `early` and `late` are the rises of its two halves, over its whole length in seconds. */
function fitParabola(n: number[], at: number, from: number, early: number, late: number): void {
  n[at] = from;
  n[at + 1] = 3 * early - late;
  n[at + 2] = (2000 * (late - early)) / (n[At.End] - n[At.Begin]);
  n[at + 3] = 0;
}

function evaluate(n: number[], { position, velocity }: Motion): boolean {
  if (!(n[At.Time] >= n[At.Begin] && n[At.Time] <= n[At.End])) return false;
  const t = (n[At.Time] - n[At.Begin]) / 1000;
  position.x = n[At.X] + t * (n[At.X + 1] + t * (n[At.X + 2] + t * n[At.X + 3]));
  position.y = n[At.Y] + t * (n[At.Y + 1] + t * (n[At.Y + 2] + t * n[At.Y + 3]));
  position.z = n[At.Z] + t * (n[At.Z + 1] + t * (n[At.Z + 2] + t * n[At.Z + 3]));
  velocity.x = n[At.X + 1] + t * (2 * n[At.X + 2] + 3 * t * n[At.X + 3]);
  velocity.y = n[At.Y + 1] + t * (2 * n[At.Y + 2] + 3 * t * n[At.Y + 3]);
  velocity.z = n[At.Z + 1] + t * (2 * n[At.Z + 2] + 3 * t * n[At.Z + 3]);
  const depth = n[At.Floor] - position.x * n[At.Up] - position.y * n[At.Up + 1] - position.z * n[At.Up + 2];
  if (depth > 0) {
    const climb = velocity.x * n[At.Up] + velocity.y * n[At.Up + 1] + velocity.z * n[At.Up + 2];
    position.x += depth * n[At.Up];
    position.y += depth * n[At.Up + 1];
    position.z += depth * n[At.Up + 2];
    velocity.x -= climb * n[At.Up];
    velocity.y -= climb * n[At.Up + 1];
    velocity.z -= climb * n[At.Up + 2];
  }
  return true;
}
