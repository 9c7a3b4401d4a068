import { Keyframes } from '../../math/keyframes.js';
import { type Motion, motion, type Trajectory } from '../../math/motion.js';
import { clamp } from '../../math/scalar.js';
import { subtract, vec3 } from '../../math/vector.js';
import type { Instant } from '../../timing/index.js';
import type { Observation, Tracker } from '../../types/predictor.js';
import { ArrivalAge } from './arrival-age.js';

/** `'auto'` stays this many intervals behind the usual age, as the end of a gap is the hardest part to predict. */
const CUSHION = 0.25;
/** The shown time runs at most this much fast or slow, and makes a smaller change over `SLEW_MS`. */
const MOST_SLEW = 0.25;
const SLEW_MS = 500;

type Setting = number | 'auto';

const start = motion();

/**
 * The option `delay`. The shown time runs behind the present: up to the newest snapshot it is interpolated, and past it
 * the tracker predicts. All times are on the entity's timeline, where `now` is the present.
 */
export class Delay {
  readonly keyframes = new Keyframes();
  #setting: Setting = 0;
  readonly #arrivalAge = new ArrivalAge();
  #firstArrival = Number.NaN;
  #lastArrival = Number.NaN;
  #interval = 0;
  /** The delay goes from `#from` at `#since`, by `#slew` ms per ms, for `#slewMs`. */
  #from = 0;
  #since = 0;
  #slew = 0;
  #slewMs = 0;
  /** What had been shown when the clock was last set back. The entity waits there, instead of replaying its past. */
  #earliest = -Infinity;
  /** The time of the newest snapshot, and how far that lies from where the tracker starts its prediction. */
  #newest = 0;
  readonly #seam = vec3();

  /** Whether the delay has been set to 0, and has got there. */
  isOver(now: number): boolean {
    return this.#setting === 0 && now >= this.#since + this.#slewMs;
  }

  isInterpolating(instant: Instant): boolean {
    return instant.easedTime < this.#newest;
  }

  /** Starts towards a new setting. */
  configure(setting: Setting | undefined, now: number): void {
    if ((setting ?? 0) === this.#setting) return;
    this.#setting = setting ?? 0;
    this.#retarget(now, false);
  }

  /** Takes the newest snapshot as it arrives, and shortens its `age` by the delay. A spawn starts at its full delay. */
  noteArrival(observation: Observation, interval: number): void {
    const { time, age, clockShift = 0 } = observation;
    const now = time + age;
    if (clockShift < 0 && this.#lastArrival > -Infinity) {
      this.#earliest = Math.min(this.#newest, this.#shownAt(now - clockShift));
    }
    this.#since += clockShift;
    this.#arrivalAge.observe(age, Math.max(0, now - this.#lastArrival) || 0, interval);
    if (Number.isNaN(this.#firstArrival)) this.#firstArrival = now;
    this.#lastArrival = now;
    this.#interval = interval;
    // The first snapshots may be a backlog, of which only the last tells the age.
    const isBacklog = Math.abs(now - this.#firstArrival) < interval / 8;
    if (isBacklog || this.#setting === 'auto') this.#retarget(now, isBacklog && this.#setting !== 0);
    observation.age = this.#shownAt(now) - time;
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

  /** Sets the instant's `shownTime` from its `senderTime`. */
  read(instant: Instant): void {
    instant.shownTime = this.#shownAt(instant.senderTime);
    if (instant.shownTime === this.#earliest) instant.rate = 0;
    else if (instant.senderTime < this.#since + this.#slewMs) instant.rate *= 1 - this.#slew;
  }

  /** Writes the motion at the instant's `easedTime`. */
  sample(instant: Instant, forecast: Trajectory, out: Motion): void {
    if (this.isInterpolating(instant)) {
      this.keyframes.time = instant.easedTime;
      this.keyframes.sample(out);
      return;
    }
    forecast.sample(instant.easedTime, out);
    const left = Math.max(0, 1 - (instant.easedTime - this.#newest) / this.#interval);
    out.position.x += this.#seam.x * left;
    out.position.y += this.#seam.y * left;
    out.position.z += this.#seam.z * left;
  }

  #delayAt(now: number): number {
    return this.#from + this.#slew * clamp(now - this.#since, 0, this.#slewMs);
  }

  #shownAt(now: number): number {
    return Math.max(this.#earliest, now - this.#delayAt(now));
  }

  #retarget(now: number, atOnce: boolean): void {
    const setting = this.#setting;
    const wanted = setting === 'auto' ? Math.max(0, this.#arrivalAge.usual + CUSHION * this.#interval) : setting;
    this.#from = atOnce ? wanted : this.#delayAt(now);
    this.#since = now;
    this.#slewMs = Math.max(SLEW_MS, Math.abs(wanted - this.#from) / MOST_SLEW);
    this.#slew = (wanted - this.#from) / this.#slewMs;
  }
}
