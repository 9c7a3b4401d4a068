import { clamp } from '../math/scalar.js';
import type { Instant } from './instant.js';

/** An error is steered away over this long, with the clock at most this much fast or slow. */
const STEERING_MS = 500;
const MOST_STEERING = 0.2;

/** Tells the time on an entity's timeline at any draw time. At first, the two are the same. */
export class SenderClock {
  /** It reads `#time` at `#drawTime`, and runs on at `#rate`, plus `#steering` for `#steeringMs`. */
  #drawTime = 0;
  #time = 0;
  #rate = 1;
  #steering = 0;
  #steeringMs = 0;

  /** Sets the instant's other times from its `drawTime`, as they are with no delay. */
  read(instant: Instant): void {
    const elapsed = instant.drawTime - this.#drawTime;
    const steered = this.#steering * clamp(elapsed, 0, this.#steeringMs);
    instant.senderTime = instant.shownTime = this.#time + this.#rate * elapsed + steered;
    instant.rate = this.#rate + (elapsed < this.#steeringMs ? this.#steering : 0);
  }

  /** Makes it read `time` at `drawTime`, and then make up `error` ms by degrees. */
  set(drawTime: number, time: number, rate: number, error: number): void {
    this.#drawTime = drawTime;
    this.#time = time;
    this.#rate = rate;
    this.#steeringMs = Math.max(STEERING_MS, Math.abs(error) / (MOST_STEERING * rate));
    this.#steering = error / this.#steeringMs;
  }
}
