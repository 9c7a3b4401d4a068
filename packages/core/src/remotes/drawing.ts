import type { Blend, Convergence } from '../convergence/convergence.js';
import { spring } from '../convergence/spring.js';
import { motion } from '../math/hermite.js';
import { copyQuat, invert, makeUnit, multiply, type Quat, quat, storeQuat } from '../math/quaternion.js';
import { clamp } from '../math/scalar.js';
import { zero } from '../math/vector.js';
import { lastSnapshot } from '../predictors/last-snapshot.js';
import type { History, Motion, Observation, Predictor, Tracker, Trajectory } from '../predictors/predictor.js';
import { routeMemory } from '../predictors/route-memory/route-memory.js';
import { AGILITY, PEAK_AGILITY } from './estimator.js';
import { orient } from './heading.js';
import type { EntityOptions } from './options.js';
import { readClock } from './sender-clock.js';
import { easeTime, easeVelocity, expectSilence, isSettling, settle } from './silence.js';
import { Frame, type State } from './state.js';
import type { World } from './world.js';

/** A correction of rotation fades in about this many ms, and more slowly for older data, whose corrections are larger. */
const turnFadeMs = (age: number): number => clamp(40 + age / 8, 40, 220);
const FADES_TO_VANISH = 9;

const DEFAULT_PREDICTOR = /* @__PURE__ */ routeMemory();
const DEFAULT_CONVERGENCE = /* @__PURE__ */ spring();

const target = motion();
const turn = quat();

const predictorOf = ({ predictor }: EntityOptions): Predictor =>
  predictor === false ? lastSnapshot : (predictor ?? DEFAULT_PREDICTOR);
const convergenceOf = (options: EntityOptions): Convergence | false =>
  options.convergence ?? predictorOf(options).convergence ?? DEFAULT_CONVERGENCE;

/** Takes one entity from observations to what is drawn: predictor, then silence, then convergence. */
export class Drawing implements Trajectory {
  tracker!: Tracker;
  options!: EntityOptions;
  #blend: Blend | undefined;
  /** False from a spawn or a jump until the next correction. */
  isBlending = false;
  readonly #state: State;
  readonly #world: World;
  readonly #history: History;

  constructor(state: State, world: World, history: History) {
    this.#state = state;
    this.#world = world;
    this.#history = history;
  }

  get model(): string {
    return this.tracker.model ?? predictorOf(this.options).name;
  }

  /** Returns whether there is a new tracker, which has yet to observe anything. */
  configure(options: EntityOptions): boolean {
    const old = this.options as EntityOptions | undefined;
    const predictor = predictorOf(options);
    const convergence = convergenceOf(options);
    const course = options.course || undefined;
    const isNew = !old || predictor !== predictorOf(old) || course !== (old.course || undefined);
    if (isNew) {
      const { routes, up, forward, warn } = this.#world;
      this.tracker = predictor.createTracker({ history: this.#history, routes, course, up, forward, warn });
    }
    if (!old || convergence !== convergenceOf(old)) this.#blend = convergence ? convergence.createBlend() : undefined;
    this.options = options;
    return isNew;
  }

  /** Notes what is drawn at `drawTime`, before the trajectory changes, and returns it. */
  depart(drawTime: number): Motion {
    const { correction, fromRotation } = this.#world;
    this.#state[Frame.DrawTime] = correction.time = drawTime;
    this.draw(correction.from, fromRotation);
    this.#blend?.depart?.(drawTime, drawnBy(this, this.#state));
    return correction.from;
  }

  /** Starts from the departure towards the new trajectory, or at once on it after a jump. */
  rejoin(newest: Observation, isJump: boolean): void {
    const state = this.#state;
    const { correction, fromRotation } = this.#world;
    expectSilence(state, newest, this.options, this.tracker, this.#history);
    this.isBlending = !isJump && this.#blend !== undefined;
    if (!this.isBlending) return;
    correction.to = this;
    correction.age = Math.max(0, newest.age);
    correction.interval = this.#history.interval;
    correction.agility = state[AGILITY];
    correction.peakAgility = state[PEAK_AGILITY];
    correction.urgency = this.tracker.urgency ?? 0;
    this.#blend?.start(correction);
    state[Frame.DrawTime] = state[Frame.CorrectedAt] = correction.time;
    this.#predict(target, turn);
    makeUnit(multiply(turn, fromRotation, invert(turn, turn)));
    storeQuat(state, Frame.Turn, turn);
    state[Frame.TurnFade] = 1 / turnFadeMs(correction.age);
  }

  /** The prediction at a draw time, with no smoothing. */
  sample(drawTime: number, out: Motion): void {
    const state = this.#state;
    // A blend may ask in the middle of a frame.
    const drawing = state[Frame.DrawTime];
    state[Frame.DrawTime] = drawTime;
    this.#predict(out);
    state[Frame.DrawTime] = drawing;
    readClock(state);
  }

  /** Writes what is drawn at `Frame.DrawTime`. */
  draw(out: Motion, rotation: Quat): void {
    const state = this.#state;
    this.#predict(out, rotation);
    if (this.isBlending) {
      this.#blend?.apply(Math.max(state[Frame.DrawTime], state[Frame.CorrectedAt]), out);
      fadeTurn(state, rotation);
    }
    makeUnit(rotation);
    if (isSettling(state)) settle(state, this.#history, out, rotation);
    const { position: p, velocity: v } = out;
    if (Number.isFinite(p.x + p.y + p.z + v.x + v.y + v.z + rotation.w)) return;
    const { name } = predictorOf(this.options);
    this.#world.warn('finite', `"${name}" or its convergence gave no finite pose. Drawing the last snapshot.`);
    this.#history.position(0, p);
    zero(v);
    copyQuat(rotation, quat());
  }

  #predict(out: Motion, rotation?: Quat): void {
    const state = this.#state;
    const { tracker } = this;
    readClock(state);
    const isEasing = easeTime(state);
    tracker.sample(state[Frame.EasedTime], out);
    if (rotation && tracker.orient) tracker.orient(state[Frame.EasedTime], rotation);
    else if (rotation) orient(state, this.#world, out.velocity, rotation);
    if (isEasing) easeVelocity(state, out);
  }
}

/** The trajectory as it is drawn, corrections and all. */
const drawnBy = (drawing: Drawing, state: State): Trajectory => ({
  sample(drawTime: number, out: Motion): void {
    state[Frame.DrawTime] = drawTime;
    drawing.draw(out, quat());
  },
});

function fadeTurn(state: State, rotation: Quat): void {
  const fades = (state[Frame.DrawTime] - state[Frame.CorrectedAt]) * state[Frame.TurnFade];
  if (fades >= FADES_TO_VANISH) return;
  // Nearly an exponential, and it ends at exactly 0.
  const rest = fades > 0 ? 1 - fades * (1 / FADES_TO_VANISH) : 1;
  const fourth = rest * rest * (rest * rest);
  const left = fourth * fourth;
  // Of the two quaternions of a turn, the one with a positive w goes the short way round.
  const k = state[Frame.Turn + 3] < 0 ? -left : left;
  turn.x = state[Frame.Turn] * k;
  turn.y = state[Frame.Turn + 1] * k;
  turn.z = state[Frame.Turn + 2] * k;
  turn.w = state[Frame.Turn + 3] * k + 1 - left;
  multiply(rotation, turn, rotation);
}
