import { spring } from '../convergence/spring.js';
import type { Motion, Trajectory } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { copyQuat, makeUnit, type Quat, quat } from '../math/quaternion.js';
import { zero } from '../math/vector.js';
import { lastSnapshot } from '../predictors/last-snapshot.js';
import { routeMemory } from '../predictors/route-memory/route-memory.js';
import type { Blend, Convergence } from '../types/convergence.js';
import type { EntityOptions } from '../types/options.js';
import type { History, Observation, Predictor, Tracker } from '../types/predictor.js';
import { Delay } from './delay.js';
import { AGILITY, PEAK_AGILITY } from './estimator.js';
import { Heading } from './heading.js';
import { readClock } from './sender-clock.js';
import { easeTime, easeVelocity, expectSilence, isSettling, settle, settleRotation } from './silence.js';
import { Frame, type State } from './state.js';
import { drawRotation, type RotationSource, Turning } from './turning.js';
import type { World } from './world.js';

const DEFAULT_PREDICTOR = /* @__PURE__ */ routeMemory();
const DEFAULT_CONVERGENCE = /* @__PURE__ */ spring();

const ahead = motion();
const UNROTATED = quat();

const predictorOf = ({ predictor }: EntityOptions): Predictor =>
  predictor === false ? lastSnapshot : (predictor ?? DEFAULT_PREDICTOR);
const convergenceOf = (options: EntityOptions): Convergence | false =>
  options.convergence ?? predictorOf(options).convergence ?? DEFAULT_CONVERGENCE;

/** Takes one entity from observations to what is drawn: delay, then predictor, then silence, then convergence. */
export class Drawing implements Trajectory, RotationSource {
  tracker!: Tracker;
  options!: EntityOptions;
  /** Absent for an entity that is drawn at the present, and for a tracker that chooses its own moment. */
  delay: Delay | undefined;
  readonly heading: Heading;
  readonly #turning: Turning;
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
    this.heading = new Heading(state, world);
    this.#turning = new Turning(state, this);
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
    if (this.tracker.shownTime) this.delay = undefined;
    else if (options.delay) this.delay ??= new Delay(this.#state);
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

  /**
   * Starts from the departure towards the new trajectory, or at once on it after a jump. `isExact` tells that the
   * positions being drawn need no convergence.
   */
  rejoin(newest: Observation, isJump: boolean, isExact: boolean): void {
    const state = this.#state;
    const { tracker, delay, options } = this;
    const { correction, fromRotation } = this.#world;
    expectSilence(state, newest, options, tracker, this.#history, delay !== undefined);
    this.isBlending = !isJump && !isExact && this.#blend !== undefined;
    state[Frame.CorrectedAt] = correction.time;
    this.#startTurning(isJump ? undefined : fromRotation, isExact, newest.age);
    if (!this.isBlending) return;
    correction.to = this;
    correction.age = Math.max(0, newest.age);
    correction.interval = this.#history.interval;
    correction.agility = state[AGILITY];
    correction.peakAgility = state[PEAK_AGILITY];
    correction.urgency = this.tracker.urgency ?? 0;
    this.#blend?.start(correction);
  }

  /** The prediction at a draw time, with no smoothing. */
  sample(drawTime: number, out: Motion): void {
    const state = this.#state;
    // A blend may ask in the middle of a frame.
    const drawing = state[Frame.DrawTime];
    state[Frame.DrawTime] = drawTime;
    const isEasing = this.readTime();
    this.#samplePath(out);
    if (isEasing) easeVelocity(state, out);
    state[Frame.DrawTime] = drawing;
    this.readTime();
  }

  /** Writes what is drawn at `Frame.DrawTime`. */
  draw(out: Motion, rotation: Quat): void {
    const state = this.#state;
    if (state[Frame.DrawTime] < state[Frame.TurnsFrom]) this.predictRotation(rotation);
    else {
      if (state[Frame.DrawTime] > state[Frame.StepAt] + state[Frame.StepMs]) this.#turning.catchUp();
      drawRotation(state, rotation);
    }
    // Spelled out: V8 allocates for the times passed below, unless this is too long to share its caller's inlining budget.
    readClock(state);
    this.delay?.readTime();
    const isEasing = easeTime(state);
    if (this.delay) this.delay.sample(this.tracker, out);
    else this.tracker.sample(state[Frame.EasedTime], out);
    if (isEasing) easeVelocity(state, out);
    if (this.isBlending) this.#blend?.apply(Math.max(state[Frame.DrawTime], state[Frame.CorrectedAt]), out);
    if (isSettling(state)) settle(state, this.#history, out);
    const { position: p, velocity: v } = out;
    if (Number.isFinite(p.x + p.y + p.z + v.x + v.y + v.z + rotation.w)) return;
    const { name } = predictorOf(this.options);
    this.#world.warn('finite', `"${name}" or its convergence gave no finite pose. Drawing the last snapshot.`);
    this.#history.position(0, p);
    zero(v);
    copyQuat(rotation, UNROTATED);
  }

  /** Sets the times that follow from `Frame.DrawTime`, and returns whether silence has slowed them. */
  readTime(): boolean {
    readClock(this.#state);
    this.delay?.readTime();
    return easeTime(this.#state);
  }

  predictRotation(out: Quat): boolean {
    const state = this.#state;
    const { tracker, delay, heading } = this;
    let matters = true;
    this.readTime();
    if (delay?.isInterpolating && state[Frame.HasRotation]) delay.orient(out);
    else if (tracker.orient) tracker.orient(state[Frame.EasedTime], out);
    else {
      if (heading.followsPath) this.#samplePath(ahead);
      matters = heading.orient(ahead.velocity, out);
    }
    makeUnit(out);
    if (isSettling(state) && state[Frame.HasRotation]) settleRotation(state, out);
    return matters;
  }

  /** Chooses from when the drawn rotation is limited in speed, instead of being the predicted one as it is. */
  #startTurning(drawn: Quat | undefined, isExact: boolean, age: number): void {
    const state = this.#state;
    const hasRotation = state[Frame.HasRotation] > 0;
    const isLimited = this.tracker.orient ? this.isBlending : hasRotation || this.heading.followsPath;
    state[Frame.TurnsFrom] = isLimited && this.options.convergence !== false ? -Infinity : Infinity;
    if (state[Frame.TurnsFrom] > 0) return;
    state[Frame.DrawTime] = state[Frame.CorrectedAt];
    const isInterpolated = isExact && hasRotation;
    if (isInterpolated) {
      this.readTime();
      state[Frame.TurnsFrom] = state[Frame.DrawTime] += this.#history.time(0) - state[Frame.ShownTime];
    }
    this.#turning.start(isInterpolated ? undefined : drawn, this.heading, age);
  }

  /** Writes the motion at `Frame.EasedTime`. */
  #samplePath(out: Motion): void {
    if (this.delay) this.delay.sample(this.tracker, out);
    else this.tracker.sample(this.#state[Frame.EasedTime], out);
  }
}

/** The trajectory as it is drawn, corrections and all. */
const drawnBy = (drawing: Drawing, state: State): Trajectory => ({
  sample(drawTime: number, out: Motion): void {
    state[Frame.DrawTime] = drawTime;
    drawing.draw(out, quat());
  },
});
