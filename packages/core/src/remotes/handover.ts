import { motion } from '../math/motion.js';
import { copyQuat, quat, turnBetween, turnBy } from '../math/quaternion.js';
import { clamp, smoothstep, smoothstepSlope } from '../math/scalar.js';
import { addScaled, copy, length, subtract, vec3, zero } from '../math/vector.js';
import type { Wrapping } from '../math/wrapping.js';
import type { Instant } from '../timing/index.js';
import type { DrawnPose } from './playback.js';

/** After a longer wait between frames, as in a hidden tab, there is nothing to set out from. */
const LONGEST_FRAME_MS = 250;
const SHORTEST_MS = 120;
const LONGEST_MS = 1000;
/** A gap closes over this many times as long as the entity takes to travel it, so that it never seems to reverse. */
const TRAVEL_TIMES = 3;
/** An entity that is nearly at rest has no travel to hide the gap in. */
const AT_REST_MS = 250;

/** Hides the gap when a pose starts to come from elsewhere: another parent's frame, or the game's own prediction. */
export class Handover {
  /** Set it, and the next pose sets out from the last. */
  isDue = false;
  readonly #last = { ...motion(), rotation: quat() };
  #lastTime = Number.NaN;
  readonly #shift = vec3();
  readonly #turn = vec3();
  #startedAt = -Infinity;
  #ms = SHORTEST_MS;

  /** Keeps a pose that was drawn. */
  remember(pose: DrawnPose, drawTime: number): void {
    copy(this.#last.position, pose.position);
    copy(this.#last.velocity, pose.velocity);
    copyQuat(this.#last.rotation, pose.rotation);
    this.#lastTime = drawTime;
  }

  /** Writes the last pose, at rest. */
  hold(pose: DrawnPose): void {
    copy(pose.position, this.#last.position);
    zero(pose.velocity);
    copyQuat(pose.rotation, this.#last.rotation);
  }

  apply({ drawTime }: Instant, pose: DrawnPose, wrapping: Wrapping): void {
    if (this.isDue) this.#start(drawTime, pose, wrapping);
    const progress = (drawTime - this.#startedAt) / this.#ms;
    if (progress >= 1) return;
    const left = 1 - smoothstep(progress);
    addScaled(pose.position, pose.position, this.#shift, left);
    addScaled(pose.velocity, pose.velocity, this.#shift, (-1000 * smoothstepSlope(progress)) / this.#ms);
    turnBy(pose.rotation, pose.rotation, this.#turn, left);
  }

  #start(drawTime: number, pose: DrawnPose, wrapping: Wrapping): void {
    this.isDue = false;
    const elapsed = drawTime - this.#lastTime;
    if (!(elapsed < LONGEST_FRAME_MS)) return;
    const shift = addScaled(this.#shift, this.#last.position, this.#last.velocity, elapsed / 1000);
    wrapping.unwrap(shift, pose.position);
    subtract(shift, shift, pose.position);
    turnBetween(this.#turn, pose.rotation, this.#last.rotation);
    this.#startedAt = drawTime;
    const travelMs = (1000 * length(shift)) / Math.max(length(pose.velocity), length(this.#last.velocity));
    this.#ms = travelMs < LONGEST_MS ? clamp(TRAVEL_TIMES * travelMs, SHORTEST_MS, LONGEST_MS) : AT_REST_MS;
  }
}
