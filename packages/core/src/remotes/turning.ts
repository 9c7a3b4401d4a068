// Draws rotation. It follows the predicted one in short steps, none of them much faster than the entity has
// been seen to turn. The steps are counted from the last correction, so the frame rate plays no part.
import { loadQuat, makeUnit, type Quat, quat, storeQuat, turnBetween, turnBy } from '../math/quaternion.js';
import { clamp } from '../math/scalar.js';
import { length, vec3, zero } from '../math/vector.js';
import type { Heading } from './heading.js';
import { Frame, type State } from './state.js';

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
  /** Writes the rotation at `Frame.DrawTime`. Returns false if the entity may as well face as it does. */
  predictRotation(out: Quat): boolean;
}

const from = quat();
const to = quat();
const predicted = quat();
const turn = vec3();

export class Turning {
  /** From the predicted rotation to the drawn one, at the end of the step. */
  readonly #offset = vec3();
  /** The share of the offset that outlasts a step, and the most radians that a step may turn. */
  #fade = 0;
  #limit = 0;
  readonly #state: State;
  readonly #source: RotationSource;

  constructor(state: State, source: RotationSource) {
    this.#state = state;
    this.#source = source;
  }

  /** Sets out at `Frame.DrawTime` from the rotation that was drawn or, with none, from the predicted one. */
  start(drawn: Quat | undefined, heading: Heading, age: number): void {
    const state = this.#state;
    const stepMs = clamp((1000 * MOST_STEP_ANGLE) / length(heading.spin), 1, STEP_MS);
    this.#fade = Math.exp(-stepMs / fadeMs(age));
    this.#limit = (Math.max(LEAST_LIMIT, HEADROOM * heading.fastestTurn) * stepMs) / 1000;
    state[Frame.StepMs] = stepMs;
    state[Frame.StepAt] = state[Frame.DrawTime];
    if (!drawn || this.#fade > 0) this.#source.predictRotation(predicted);
    if (drawn && this.#fade > 0) turnBetween(this.#offset, predicted, drawn);
    else zero(this.#offset);
    storeQuat(state, Frame.StepTo, drawn ?? predicted);
    this.#step();
  }

  /** Moves on to the step that holds `Frame.DrawTime`. */
  catchUp(): void {
    const state = this.#state;
    const due = Math.ceil((state[Frame.DrawTime] - state[Frame.StepAt]) / state[Frame.StepMs]) - 1;
    state[Frame.StepAt] += Math.max(0, due - MOST_STEPS) * state[Frame.StepMs];
    for (let i = 0; i < due && i < MOST_STEPS; i++) {
      state[Frame.StepAt] += state[Frame.StepMs];
      this.#step();
    }
  }

  /** Plans the step that starts at `Frame.StepAt`, from where the last one ends. */
  #step(): void {
    const state = this.#state;
    const offset = this.#offset;
    const drawTime = state[Frame.DrawTime];
    state[Frame.DrawTime] = state[Frame.StepAt] + state[Frame.StepMs];
    const limit = this.#source.predictRotation(predicted) ? this.#limit : 0;
    state[Frame.DrawTime] = drawTime;
    const fade = offset.x ** 2 + offset.y ** 2 + offset.z ** 2 > NEGLIGIBLE ** 2 ? this.#fade : 0;
    offset.x *= fade;
    offset.y *= fade;
    offset.z *= fade;
    const { x, y, z } = turnBetween(turn, loadQuat(from, state, Frame.StepTo), turnBy(to, predicted, offset, 1));
    const angle = Math.sqrt(x * x + y * y + z * z);
    if (angle > limit) {
      turn.x *= limit / angle;
      turn.y *= limit / angle;
      turn.z *= limit / angle;
      turnBetween(offset, predicted, turnBy(to, from, turn, 1));
    }
    makeUnit(to);
    storeQuat(state, Frame.StepFrom, from);
    storeQuat(state, Frame.StepTo, to);
  }
}

/** Writes the rotation that is drawn at `Frame.DrawTime`, within the present step. */
export function drawRotation(state: State, out: Quat): void {
  const share = Math.max(0, Math.min((state[Frame.DrawTime] - state[Frame.StepAt]) / state[Frame.StepMs], 1));
  const { x, y, z, w } = loadQuat(to, state, Frame.StepTo);
  loadQuat(out, state, Frame.StepFrom);
  // Of the two quaternions of a rotation, the nearer one goes the short way round.
  const k = out.x * x + out.y * y + out.z * z + out.w * w < 0 ? -share : share;
  out.x += k * x - share * out.x;
  out.y += k * y - share * out.y;
  out.z += k * z - share * out.z;
  out.w += k * w - share * out.w;
  makeUnit(out);
}
