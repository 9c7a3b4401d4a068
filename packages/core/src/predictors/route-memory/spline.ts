import type { Vec3 } from '../../math/vector.js';
import type { Motion } from '../predictor.js';

/** Where `Piece.numbers` keeps what a frame reads: one array is one miss of the cache, and passes a time with no garbage. */
const [TIME, BEGIN, END, X, Y, Z, FLOOR, UP] = [0, 1, 2, 3, 7, 11, 15, 16];
const SIZE = UP + 3;

/** One cubic piece of a trajectory, and the floor under it. */
export class Piece {
  readonly numbers = new Float64Array(SIZE);

  /** Joins two motions, at times in ms. */
  join(begin: number, from: Motion, end: number, to: Motion): void {
    const { numbers } = this;
    numbers[BEGIN] = begin;
    numbers[END] = end;
    fit(numbers, X, from.position.x, from.velocity.x, to.position.x, to.velocity.x);
    fit(numbers, Y, from.position.y, from.velocity.y, to.position.y, to.velocity.y);
    fit(numbers, Z, from.position.z, from.velocity.z, to.position.z, to.velocity.z);
  }

  /** The curve between two forecasts can dip under a floor that both are on. */
  setFloor(height: number, up: Vec3): void {
    const { numbers } = this;
    numbers[FLOOR] = height;
    numbers[UP] = up.x;
    numbers[UP + 1] = up.y;
    numbers[UP + 2] = up.z;
  }

  /** Returns false, and writes nothing, if the piece does not hold that time. */
  sample(time: number, out: Motion): boolean {
    this.numbers[TIME] = time;
    return evaluate(this.numbers, out);
  }
}

function fit(numbers: Float64Array, at: number, from: number, leaving: number, to: number, arriving: number): void {
  const rate = 1000 / (numbers[END] - numbers[BEGIN]);
  const chord = (to - from) * rate;
  numbers[at] = from;
  numbers[at + 1] = leaving;
  numbers[at + 2] = (3 * chord - 2 * leaving - arriving) * rate;
  numbers[at + 3] = (leaving + arriving - 2 * chord) * rate * rate;
}

function evaluate(n: Float64Array, { position, velocity }: Motion): boolean {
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

/** The motion at one of three positions, `step` seconds apart, on the parabola through them. */
export function onParabola(out: Motion, positions: Vec3[], step: number, index: number): Motion {
  const [a, b, c] = positions;
  const { position, velocity } = out;
  const early = (1.5 - index) / step;
  const late = (index - 0.5) / step;
  position.x = positions[index].x;
  position.y = positions[index].y;
  position.z = positions[index].z;
  velocity.x = (b.x - a.x) * early + (c.x - b.x) * late;
  velocity.y = (b.y - a.y) * early + (c.y - b.y) * late;
  velocity.z = (b.z - a.z) * early + (c.z - b.z) * late;
  return out;
}
