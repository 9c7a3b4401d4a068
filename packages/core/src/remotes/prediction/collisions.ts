import { type Motion, motion, type Trajectory } from '../../math/motion.js';
import {
  addScaled,
  copy,
  distance,
  dot,
  length,
  lerp,
  normalize,
  rate,
  scale,
  subtract,
  type Vec3,
  vec3,
  zero,
} from '../../math/vector.js';
import type { Wrapping } from '../../math/wrapping.js';
import type { EntityOptions } from '../../types/options.js';

/** A step lasts this many ms, or this share of the time since the snapshot if that is more. */
const SHORTEST_STEP_MS = 1000 / 60;
const STEP_SHARE = 1 / 16;
/** A forecast that changes its velocity this many times faster than at its start has met something that it knows of. */
const ABRUPT = 3;
/** Speeds within this share of each other are the same. */
const ROUNDING = 1e-3;

interface Step extends Motion {
  time: number;
}

const [free, lastFree] = [motion(), motion()];
const [from, shift, before, change, upwards] = [vec3(), vec3(), vec3(), vec3(), vec3()];
const unhindered = motion();

const createStep = (): Step => ({ time: 0, ...motion() });

/**
 * The option `collide`: a forecast, run through the game's walls step by step, as far as it is asked for. Up to the
 * first contact it is the forecast itself. After that, a flight or a bounce follows the forecast's changes of velocity
 * along the wall, and across the wall keeps the acceleration that it began with, such as gravity. Any other curve, such
 * as a learned route, knows its own way: it is followed as nearly as the walls allow.
 */
export class Collisions implements Trajectory {
  #forecast!: Trajectory;
  /** The first `#count` are in use. */
  readonly #steps: Step[] = [createStep()];
  #count = 0;
  #freeUntil = Infinity;
  /** Whether the forecast has kept to its first acceleration, apart from stopping on a floor. */
  #isParabola = true;
  #hasBounced = false;
  readonly #acceleration = vec3();
  /** Of the last wall that was hit. */
  readonly #normal = vec3();
  readonly #collide: NonNullable<EntityOptions['collide']>;
  readonly #id: string;
  readonly #wrapping: Wrapping;

  constructor(collide: NonNullable<EntityOptions['collide']>, id: string, wrapping: Wrapping) {
    this.#collide = collide;
    this.#id = id;
    this.#wrapping = wrapping;
  }

  /** Starts again from the forecast of a snapshot of that time. */
  start(forecast: Trajectory, time: number): void {
    const [first] = this.#steps;
    this.#forecast = forecast;
    this.#count = 1;
    this.#freeUntil = Infinity;
    this.#isParabola = true;
    this.#hasBounced = false;
    first.time = time;
    forecast.sample(time, first);
    forecast.sample(time + 1, free);
    rate(this.#acceleration, first.velocity, free.velocity, 1 / 1000);
    zero(this.#normal);
  }

  sample(time: number, out: Motion): void {
    const steps = this.#steps;
    while (steps[this.#count - 1].time < time) this.#extend();
    if (time <= this.#freeUntil) {
      this.#forecast.sample(time, out);
      return;
    }
    let index = this.#count - 1;
    while (steps[index - 1].time > time) index--;
    const earlier = steps[index - 1];
    const later = steps[index];
    const share = (time - earlier.time) / (later.time - earlier.time);
    lerp(out.position, earlier.position, later.position, share);
    lerp(out.velocity, earlier.velocity, later.velocity, share);
  }

  #extend(): void {
    const steps = this.#steps;
    const last = steps[this.#count - 1];
    steps[this.#count] ??= createStep();
    const next = steps[this.#count++];
    next.time = last.time + Math.max(SHORTEST_STEP_MS, STEP_SHARE * (last.time - steps[0].time));
    const seconds = (next.time - last.time) / 1000;
    const acceleration = this.#acceleration;
    this.#forecast.sample(last.time, lastFree);
    this.#forecast.sample(next.time, free);
    subtract(change, free.velocity, lastFree.velocity);

    const isAbrupt = length(change) > ABRUPT * length(acceleration) * seconds && length(acceleration) > 0;
    // A forecast that stops on a floor would never reach the game's, which may make it bounce.
    if (isAbrupt && this.#isParabola) {
      addScaled(next.velocity, last.velocity, acceleration, seconds);
      if (this.#hits(last, this.#integrate(last, next))) return;
    } else if (length(change) > 0) {
      const surprise = length(addScaled(before, change, acceleration, -seconds));
      this.#isParabola &&= surprise <= ROUNDING * (length(change) + ROUNDING * length(free.velocity));
    }
    if (this.#freeUntil === Infinity || !(this.#isParabola || this.#hasBounced)) {
      copy(next.position, free.position);
      copy(next.velocity, free.velocity);
    } else {
      const pull = dot(acceleration, this.#normal) * seconds;
      // Away from the wall, nothing would ever stop an acceleration that was only the start of a curve.
      const across = (this.#isParabola ? pull : Math.min(0, pull)) - dot(change, this.#normal);
      addScaled(next.velocity, addScaled(next.velocity, last.velocity, change, 1), this.#normal, across);
      this.#integrate(last, next);
    }
    this.#hits(last, next);
  }

  /** Sets the position of `next` from the two velocities. */
  #integrate(last: Step, next: Step): Step {
    lerp(before, last.velocity, next.velocity, 0.5);
    addScaled(next.position, last.position, before, (next.time - last.time) / 1000);
    return next;
  }

  /** Has the game correct `next`, within the edges of a wrapping world. Returns whether it did. */
  #hits(last: Step, next: Step): boolean {
    const { position, velocity } = next;
    this.#wrapping.wrap(copy(from, last.position));
    subtract(shift, from, last.position);
    copy(unhindered.position, addScaled(position, position, shift, 1));
    copy(unhindered.velocity, velocity);
    this.#collide(from, position, velocity, this.#id);
    const isPushed = distance(position, unhindered.position) > 0;
    const isTurned = distance(velocity, unhindered.velocity) > 0;
    if (isTurned) normalize(this.#normal, subtract(this.#normal, velocity, unhindered.velocity));
    subtract(position, position, shift);
    // In a corner the normal is a mix of two, of which the floor's is most likely against the acceleration.
    if (isTurned && !this.#rests(last, next, this.#normal)) {
      normalize(upwards, scale(upwards, this.#acceleration, -1));
      this.#rests(last, next, upwards);
    }
    this.#hasBounced ||= isTurned && dot(velocity, this.#normal) > ROUNDING * length(unhindered.velocity);
    if (isPushed || isTurned) this.#freeUntil = Math.min(this.#freeUntil, last.time);
    return isPushed || isTurned;
  }

  /**
   * Takes back a rebound from no more speed than one step's fall gives, or a ball that rolls would hop, and ever higher
   * as the steps grow. Returns whether there was one.
   */
  #rests(last: Step, next: Step, normal: Vec3): boolean {
    const gained = (-dot(this.#acceleration, normal) * (next.time - last.time)) / 1000;
    const impact = -dot(unhindered.velocity, normal);
    const rebound = dot(next.velocity, normal);
    if (impact > (1 + ROUNDING) * gained || rebound <= ROUNDING * gained || rebound > (1 + ROUNDING) * impact)
      return false;
    addScaled(next.velocity, next.velocity, normal, -rebound);
    addScaled(next.position, next.position, normal, dot(last.position, normal) - dot(next.position, normal));
    return true;
  }
}
