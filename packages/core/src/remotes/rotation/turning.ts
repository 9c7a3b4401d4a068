import { copyQuat, makeUnit, type Quat, quat, turnBetween, turnBy } from '../../math/quaternion.js';
import { clamp } from '../../math/scalar.js';
import { length, vec3, zero } from '../../math/vector.js';
import { Instant } from '../../timing/index.js';
import type { Heading } from './heading.js';

/** A step is shorter for a body that would spin by more than this many radians in it. */
const STEP_MS = 50;
const MOST_STEP_ANGLE = 1;
/** After a longer gap between frames, only this many steps are made up. */
const MOST_STEPS = 200;
/** The limit is this multiple of the fastest turn seen, and at least this many radians per second. */
const HEADROOM = 1.5;
const LEAST_LIMIT = 1;
/** An offset under this many radians is dropped, so that an entity rests exactly. */
const NEGLIGIBLE = 1e-4;
/** A correction takes one step. Data older than 200 ms has larger ones, which fade over about this many ms more. */
const fadeMs = (age: number): number => clamp((age - 200) / 10, 0, 220);

/** A rotation for any draw time. */
export interface RotationSource {
  /** Writes the rotation at the instant's `drawTime`. Returns false if the entity may as well face as it does. */
  predict(instant: Instant, out: Quat): boolean;
}

const predicted = quat();
const turn = vec3();
const stepEnd = new Instant();

/**
 * Follows a predicted rotation in short steps, none of them much faster than the entity has been seen to turn. The steps
 * are counted from the last correction, so the frame rate plays no part.
 */
export class Turning {
  /** The present step: its draw time and length, and the rotations at its two ends. */
  #stepAt = 0;
  #stepMs = STEP_MS;
  readonly #from = quat();
  readonly #to = quat();
  /** From the predicted rotation to the drawn one, at the end of the step. */
  readonly #offset = vec3();
  /** The share of the offset that outlasts a step, and the most radians that a step may turn. */
  #fade = 0;
  #limit = 0;
  readonly #source: RotationSource;

  constructor(source: RotationSource) {
    this.#source = source;
  }

  /** Sets out from the rotation that was drawn or, with none, from the predicted one. */
  start(instant: Instant, drawn: Quat | undefined, heading: Heading, age: number): void {
    const stepMs = clamp((1000 * MOST_STEP_ANGLE) / length(heading.spin), 1, STEP_MS);
    this.#fade = Math.exp(-stepMs / fadeMs(age));
    this.#limit = (Math.max(LEAST_LIMIT, HEADROOM * heading.fastestTurn) * stepMs) / 1000;
    this.#stepMs = stepMs;
    this.#stepAt = instant.drawTime;
    if (!drawn || this.#fade > 0) this.#source.predict(instant, predicted);
    if (drawn && this.#fade > 0) turnBetween(this.#offset, predicted, drawn);
    else zero(this.#offset);
    copyQuat(this.#to, drawn ?? predicted);
    this.#planStep();
  }

  /** Writes the rotation that is drawn at the instant's `drawTime`. */
  draw(instant: Instant, out: Quat): void {
    if (instant.drawTime > this.#stepAt + this.#stepMs) this.#catchUp(instant);
    const share = Math.max(0, Math.min((instant.drawTime - this.#stepAt) / this.#stepMs, 1));
    const from = this.#from;
    const { x, y, z, w } = this.#to;
    // Of the two quaternions of a rotation, the nearer one goes the short way round.
    const k = from.x * x + from.y * y + from.z * z + from.w * w < 0 ? -share : share;
    out.x = from.x + k * x - share * from.x;
    out.y = from.y + k * y - share * from.y;
    out.z = from.z + k * z - share * from.z;
    out.w = from.w + k * w - share * from.w;
    makeUnit(out);
  }

  #catchUp(instant: Instant): void {
    const due = Math.ceil((instant.drawTime - this.#stepAt) / this.#stepMs) - 1;
    this.#stepAt += Math.max(0, due - MOST_STEPS) * this.#stepMs;
    for (let i = 0; i < due && i < MOST_STEPS; i++) {
      this.#stepAt += this.#stepMs;
      this.#planStep();
    }
  }

  /** Plans the present step, from where the last one ends. */
  #planStep(): void {
    const offset = this.#offset;
    const to = this.#to;
    const from = copyQuat(this.#from, to);
    stepEnd.drawTime = this.#stepAt + this.#stepMs;
    const limit = this.#source.predict(stepEnd, predicted) ? this.#limit : 0;
    const fade = offset.x ** 2 + offset.y ** 2 + offset.z ** 2 > NEGLIGIBLE ** 2 ? this.#fade : 0;
    offset.x *= fade;
    offset.y *= fade;
    offset.z *= fade;
    const { x, y, z } = turnBetween(turn, from, turnBy(to, predicted, offset, 1));
    const angle = Math.sqrt(x * x + y * y + z * z);
    if (angle > limit) {
      turn.x *= limit / angle;
      turn.y *= limit / angle;
      turn.z *= limit / angle;
      turnBetween(offset, predicted, turnBy(to, from, turn, 1));
    }
    makeUnit(to);
  }
}
