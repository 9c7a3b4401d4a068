import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { addScaled, lerp, scale, store, subtract, type Vec3, vec3 } from '../math/vector.js';
import type { Correction } from '../types/convergence.js';

/** Between these many time constants the last of the offset is taken away, so that an entity rests exactly. */
const TAPER_FROM = 6;
const TAPER_SPAN = 3;
/** A change of velocity "at once" takes this many seconds, which is less than a frame. */
const INSTANT = 0.012;

/**
 * The offset is e^(−decay · t) · (offset · cos(swing · t) + drift · sin(swing · t)), and for an instant also
 * kick · t · (1 − t ÷ INSTANT)². `NOW` passes the time, which V8 would allocate to pass to so long a function.
 */
const [NOW, START, DECAY, SWING, OFFSET, DRIFT, KICK] = [0, 1, 2, 3, 4, 7, 10];

const target = motion();
const [leaving, part] = [vec3(), vec3()];

/** Writes what was drawn less the new trajectory: in position, and in velocity. */
export function measureGap({ time, from, to }: Correction, offset: Vec3, drift: Vec3): void {
  to.sample(time, target);
  subtract(offset, from.position, target.position);
  subtract(drift, from.velocity, target.velocity);
}

/** An offset from a trajectory, which a damped spring takes to nothing. */
export class DampedOffset {
  /** A plain array, as a typed one has a header larger than this. The fraction makes it an array of doubles. */
  readonly #numbers = [0.5, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];

  /**
   * `stiffness` is in radians per second, and `damping` is under 1. With a `snap` of 0 the old velocity is kept at
   * first; with 1 it is dropped at once, and the offset starts to close at once.
   */
  release(time: number, offset: Vec3, drift: Vec3, stiffness: number, damping: number, snap: number): void {
    const numbers = this.#numbers;
    numbers[START] = time;
    numbers[DECAY] = stiffness * damping;
    numbers[SWING] = stiffness * Math.sqrt(1 - damping * damping);
    lerp(leaving, drift, scale(part, offset, -numbers[DECAY]), snap);
    store(numbers, OFFSET, offset);
    store(numbers, DRIFT, scale(part, addScaled(part, leaving, offset, numbers[DECAY]), 1 / numbers[SWING]));
    store(numbers, KICK, subtract(part, drift, leaving));
  }

  apply(time: number, out: Motion): void {
    this.#numbers[NOW] = time;
    addOffset(this.#numbers, out);
  }
}

function addOffset(n: number[], { position, velocity }: Motion): void {
  const t = (n[NOW] - n[START]) * 0.001;
  const fades = n[DECAY] * t;
  if (fades >= TAPER_FROM + TAPER_SPAN) return;
  // The exponential of (−decay + i · swing) · t, from a series for a sixteenth of it: far quicker than exp, sin and cos.
  const a = fades * (-1 / 16);
  const b = n[SWING] * t * (1 / 16);
  const a2 = (a * a - b * b) / 2;
  const b2 = a * b;
  const a3 = 1 + a * (1 / 3) + a2 * (1 / 6);
  const b3 = b * (1 / 3) + b2 * (1 / 6);
  let cosine = 1 + a + a2 * a3 - b2 * b3;
  let sine = b + a2 * b3 + b2 * a3;
  for (let i = 0; i < 4; i++) {
    const product = cosine * sine;
    cosine = cosine * cosine - sine * sine;
    sine = 2 * product;
  }
  const taper = Math.max(0, fades - TAPER_FROM) / TAPER_SPAN;
  const left = 1 - taper * taper * (3 - 2 * taper);
  const leftRate = -n[DECAY] * (left + taper * (1 - taper) * (6 / TAPER_SPAN));
  const offsetRate = leftRate * cosine - left * n[SWING] * sine;
  const driftRate = leftRate * sine + left * n[SWING] * cosine;
  const rest = Math.max(0, 1 - t / INSTANT);
  const kick = t * rest * rest;
  const kickRate = rest * (3 * rest - 2);
  position.x += left * (n[OFFSET] * cosine + n[DRIFT] * sine) + n[KICK] * kick;
  position.y += left * (n[OFFSET + 1] * cosine + n[DRIFT + 1] * sine) + n[KICK + 1] * kick;
  position.z += left * (n[OFFSET + 2] * cosine + n[DRIFT + 2] * sine) + n[KICK + 2] * kick;
  velocity.x += n[OFFSET] * offsetRate + n[DRIFT] * driftRate + n[KICK] * kickRate;
  velocity.y += n[OFFSET + 1] * offsetRate + n[DRIFT + 1] * driftRate + n[KICK + 1] * kickRate;
  velocity.z += n[OFFSET + 2] * offsetRate + n[DRIFT + 2] * driftRate + n[KICK + 2] * kickRate;
}
