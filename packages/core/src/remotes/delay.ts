// The option `delay`. The shown time runs behind the present: up to the newest snapshot it is interpolated, and
// past it the tracker predicts. All times are on the clock of the entity's snapshots.

import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import type { Quat } from '../math/quaternion.js';
import { clamp } from '../math/scalar.js';
import { subtract, vec3 } from '../math/vector.js';
import { Keyframes } from '../predictors/interpolation/keyframes.js';
import type { Observation, Tracker } from '../types/predictor.js';
import { ArrivalAge } from './arrival-age.js';
import { Frame, type State } from './state.js';

/** `'auto'` stays this many intervals behind the usual age, as the end of a gap is the hardest part to predict. */
const CUSHION = 0.25;
/** The shown time runs at most this much fast or slow, and makes a smaller change over `SLEW_MS`. */
const MOST_SLEW = 0.25;
const SLEW_MS = 500;

type Setting = number | 'auto';

const start = motion();

export class Delay {
  readonly keyframes = new Keyframes();
  #setting: Setting = 0;
  #arrivalAge = new ArrivalAge();
  #firstArrival = Number.NaN;
  #lastArrival = Number.NaN;
  #interval = 0;
  /** The delay goes from `#from` to `#to`, starting at `#since`, by `#slew` ms per ms. */
  #from = 0;
  #to = 0;
  #since = 0;
  #slew = 0;
  /** The time of the newest snapshot, and how far that lies from where the tracker starts its prediction. */
  #newest = 0;
  readonly #seam = vec3();
  readonly #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  /** Whether the delay has been set to 0, and has got there. */
  get isOver(): boolean {
    return this.#setting === 0 && this.#state[Frame.ShownTime] === this.#state[Frame.SenderTime];
  }

  /** Whether `Frame.EasedTime` lies before the newest snapshot. */
  get isInterpolating(): boolean {
    return this.#state[Frame.EasedTime] < this.#newest;
  }

  /** Starts towards a new setting at `Frame.SenderTime`. */
  configure(setting: Setting = 0): void {
    if (setting === this.#setting) return;
    this.#setting = setting;
    this.#retarget(false);
  }

  /** Takes the age of a snapshot that arrives at `Frame.SenderTime`. A spawn starts at its full delay. */
  noteArrival(age: number, interval: number, setting: Setting | undefined, isSpawn: boolean): void {
    const now = this.#state[Frame.SenderTime];
    if (isSpawn) {
      this.#setting = setting ?? 0;
      this.#firstArrival = now;
      this.#arrivalAge = new ArrivalAge();
      this.keyframes.dropFrom(-Infinity);
    }
    this.#arrivalAge.observe(age, Math.max(0, now - this.#lastArrival) || 0, interval);
    this.#lastArrival = now;
    this.#interval = interval;
    // The first snapshots may be a backlog, of which only the last tells the age.
    const isBacklog = now - this.#firstArrival < interval / 8;
    if (isSpawn || this.#setting === 'auto') this.#retarget(isBacklog);
    this.readTime();
  }

  /** Takes the newest snapshot, after the tracker has. */
  observe(observation: Observation, tracker: Tracker): void {
    const { time, age, position } = observation;
    if (time > this.keyframes.newest) this.keyframes.add(observation, time + age);
    this.keyframes.dropBefore(time + age - this.#interval);
    this.#newest = time;
    // A tracker need not start exactly at the snapshot, as when it filters noise.
    tracker.sample(time, start);
    subtract(this.#seam, position, start.position);
  }

  /** Sets `Frame.ShownTime` from `Frame.SenderTime`. */
  readTime(): void {
    const state = this.#state;
    const moved = this.#from + this.#slew * Math.max(0, state[Frame.SenderTime] - this.#since);
    state[Frame.ShownTime] =
      state[Frame.SenderTime] - (this.#slew > 0 ? Math.min(moved, this.#to) : Math.max(moved, this.#to));
  }

  /** Writes the motion at `Frame.EasedTime`. */
  sample(tracker: Tracker, out: Motion): void {
    const state = this.#state;
    const { position, velocity } = out;
    this.keyframes.time = state[Frame.EasedTime];
    if (this.isInterpolating) this.keyframes.sample(out);
    else {
      tracker.sample(state[Frame.EasedTime], out);
      const left = Math.max(0, 1 - (state[Frame.EasedTime] - this.#newest) / this.#interval);
      position.x += this.#seam.x * left;
      position.y += this.#seam.y * left;
      position.z += this.#seam.z * left;
    }
    const isSlewing = Math.abs((state[Frame.SenderTime] - this.#since) * this.#slew) < Math.abs(this.#to - this.#from);
    const pace = isSlewing ? 1 - this.#slew : 1;
    velocity.x *= pace;
    velocity.y *= pace;
    velocity.z *= pace;
  }

  /** Writes the rotation at `Frame.EasedTime`, which must lie before the newest snapshot. */
  orient(out: Quat): void {
    this.keyframes.time = this.#state[Frame.EasedTime];
    this.keyframes.orient(out);
  }

  #retarget(atOnce: boolean): void {
    const state = this.#state;
    const setting = this.#setting;
    this.readTime();
    this.#since = state[Frame.SenderTime];
    this.#to = setting === 'auto' ? Math.max(0, this.#arrivalAge.usual + CUSHION * this.#interval) : setting;
    this.#from = atOnce ? this.#to : this.#since - state[Frame.ShownTime];
    this.#slew = clamp((this.#to - this.#from) / SLEW_MS, -MOST_SLEW, MOST_SLEW);
  }
}
