import { clamp, spent } from '../../math/scalar.js';
import type { Observation } from '../../types/predictor.js';
import { AdaptiveDelay } from './adaptive-delay.js';

/** A longer gap is a pause in sending, and no reason for a longer delay. */
const PAUSE_INTERVALS = 2.5;
/** Playback runs at most this much fast or slow, and closes a smaller gap with this time constant. */
const MOST_STEERING = 0.25;
const STEERING_MS = 300;
/** Further behind than this, as after a long lag spike, playback skips instead of hurrying. */
const SKIP_MS = 500;
/** When a snapshot is overdue, braking takes this much longer than an even one would, so that it ends softly. */
const BRAKING_TAIL_MS = 120;

/** Chooses the moment to show. It steers towards the delay with no step in speed, which would show as a jerk. */
export class Playhead {
  /** `read` sets the others from `now`. They are fields because V8 allocates to pass a fraction, or to return one. */
  now = Number.NaN;
  shown = Number.NaN;
  speed = Number.NaN;
  #adaptive = new AdaptiveDelay();
  #newest = -Infinity;
  /** At `#since` it showed `#start`. It runs on faster by `#steering` and by `#easing`, which both die away. */
  #since = 0;
  #start = -Infinity;
  #steering = 0;
  #steeringMs = STEERING_MS;
  #easing = 0;
  #easingMs = STEERING_MS;
  /** It halts at `#end`, and starts to brake `#braking` ms before. */
  #end = Infinity;
  #braking = 0;

  /** Takes the newest snapshot. The entity was still until `restedUntil`, so playback may skip to there. */
  observe(observation: Observation, interval: number, restedUntil: number, delay: number | undefined): void {
    const { time, age, clockShift = 0 } = observation;
    const now = time + age;
    const reached = this.at(now - clockShift);
    const { speed } = this;
    const gap = time - this.#newest;
    const wait = age + (gap > PAUSE_INTERVALS * interval ? interval : gap);
    if (clockShift) this.#adaptive = new AdaptiveDelay();
    this.#adaptive.observe(wait, clamp(now - this.#since, 0, interval));
    const { peak, cushion } = this.#adaptive;

    const wanted = now - (delay ?? peak + cushion);
    let shown = Math.max(clockShift ? Math.min(reached, this.#newest) : reached, Math.min(wanted, restedUntil));
    if (wanted - shown > SKIP_MS) shown = wanted;
    this.#newest = time;
    this.#since = now;
    this.#start = shown;
    this.#steeringMs = Math.max(STEERING_MS, Math.abs(wanted - shown) / MOST_STEERING);
    this.#steering = (wanted - shown) / this.#steeringMs;
    this.#easing = shown === reached ? speed - 1 - this.#steering : 0;
    // Starting again from a halt then loses just the time that the cushion adds.
    this.#easingMs = Math.min(cushion, STEERING_MS);
    this.#end = delay === undefined ? time : Infinity;
    this.#braking = clamp(time - shown, 0, cushion / 2);
  }

  /** Lets it run on past the newest snapshot, up to `time`. */
  extend(time: number): void {
    this.#end = Math.max(this.#end, time);
  }

  at(now: number): number {
    this.now = now;
    this.read();
    return this.shown;
  }

  read(): void {
    this.#locate(1);
    const next = this.shown;
    this.#locate(0);
    this.speed = next - this.shown;
  }

  /** Sets `shown` for a whole number of ms after `now`. */
  #locate(later: number): void {
    const elapsed = this.now + later - this.#since;
    const ahead = Math.max(0, elapsed);
    const gained = this.#steering * spent(ahead, this.#steeringMs) + this.#easing * spent(ahead, this.#easingMs);
    const unbraked = this.#start + elapsed + gained;
    const braking = this.#braking;
    const progress = (unbraked - this.#end + braking) / (2 * braking + BRAKING_TAIL_MS);
    this.shown =
      progress <= 0
        ? unbraked
        : this.#end - (braking * Math.max(0, 1 - progress)) ** 2 / (braking + BRAKING_TAIL_MS * progress);
  }
}
