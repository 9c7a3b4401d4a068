import { mix, type Placement, placement } from '../math/placement.js';
import { copyQuat, turnBetween } from '../math/quaternion.js';
import { addScaled, copy, distance, length, rate, subtract, vec3 } from '../math/vector.js';
import type { Pose } from '../types/remotes.js';
import { StepPace } from './step-pace.js';
import type { Frame } from './timeline.js';

/** A move this many times longer than the pose's velocity allows is a teleport. */
const JUMP_FACTOR = 2;
/** In ms. So is the move over a longer frame, such as the first after a hidden tab. */
const LONGEST_FRAME = 250;
/** In radians per second. A faster turn is taken for a new heading, such as a respawn gives. */
const FASTEST_TURN = 25;

const scratch = /*@__PURE__*/ vec3();

function copyPlacement(out: Placement, { position, rotation }: Placement): void {
  copy(out.position, position);
  copyQuat(out.rotation, rotation);
}

const angleBetween = (a: Placement, b: Placement): number => length(turnBetween(scratch, a.rotation, b.rotation));
const differ = (a: Placement, b: Placement): boolean => distance(a.position, b.position) + angleBetween(a, b) > 1e-9;

/**
 * Where a bound body goes in each physics step. Poses come once a frame, and steps at their own rate, so this cuts the
 * way between poses into one even piece for each step. A spawn or a teleport is no part of the way.
 */
export class BodyPath {
  /** Where the step starts and ends. */
  readonly from = placement();
  readonly to = placement();
  /** Where the body is drawn, which the steps reach within one of their own lengths. */
  readonly drawn = placement();
  /** Where it was drawn a frame before or, after a spawn or a teleport, where it is now. */
  readonly lastDrawn = placement();
  /** Per second, over the last frame. */
  readonly velocity = vec3();
  /** The drawn ms that the step covers. */
  duration = 0;
  /** Whether the step ends anywhere but where the last one did. */
  hasMoved = false;
  /** False until the first pose. */
  hasStarted = false;
  readonly #pace = new StepPace();
  /** Where the next step starts. */
  readonly #next = placement();
  readonly #lastPose = placement();
  #lastSpeed = 0;

  /** Whether the last step ended where the body is drawn. */
  get isCaughtUp(): boolean {
    return !differ(this.to, this.drawn);
  }

  /**
   * Takes the pose drawn in this frame, and where that has put the body. A move no longer than `slack` is never taken
   * for a teleport.
   */
  follow(pose: Pose, frame: Readonly<Frame>, body: Placement, slack = 0): void {
    const { drawn, lastDrawn } = this;
    if (!this.#pace.frame(frame)) copyPlacement(this.#next, drawn);
    const { elapsed } = this.#pace;
    const seconds = elapsed / 1000;
    const speed = length(pose.velocity);
    const moved = distance(pose.position, this.#lastPose.position);
    const reach = JUMP_FACTOR * Math.max(speed, this.#lastSpeed) * seconds;
    const followsOn = this.hasStarted && elapsed <= LONGEST_FRAME;
    const isSmooth = followsOn && moved <= reach + 1e-9;
    const hasJumped = !isSmooth && !(followsOn && moved <= slack);

    if (!isSmooth) copy(this.velocity, pose.velocity);
    else if (elapsed > 0) rate(this.velocity, drawn.position, body.position, seconds);
    copyPlacement(lastDrawn, drawn);
    if (hasJumped) {
      copyPlacement(this.#next, body);
      copyPlacement(lastDrawn, body);
      this.#pace.skip();
    } else if (angleBetween(this.#lastPose, pose) > FASTEST_TURN * seconds + 1e-6) {
      this.#skipTurn(this.#next, pose, body);
      this.#skipTurn(lastDrawn, pose, body);
    }

    copyPlacement(drawn, body);
    copyPlacement(this.#lastPose, pose);
    this.#lastSpeed = speed;
    this.hasStarted = true;
  }

  /** Moves `from` and `to` on, for a step that stands for `length` ms of real time. Infinity goes all the way. */
  step(length: number): void {
    const { lag } = this.#pace;
    const next = this.#next;
    this.duration = this.#pace.step(length);
    copyPlacement(this.from, next);
    if (this.duration < lag) mix(next, this.from, this.drawn, this.duration / lag);
    else copyPlacement(next, this.drawn);
    this.hasMoved = differ(this.to, next);
    copyPlacement(this.to, next);
  }

  /** Leaves the pose's own move on the way, but not its turn, nor the arc that it gives a body that is off centre. */
  #skipTurn({ position, rotation }: Placement, pose: Pose, body: Placement): void {
    addScaled(position, position, subtract(scratch, body.position, this.drawn.position), 1);
    addScaled(position, position, subtract(scratch, pose.position, this.#lastPose.position), -1);
    copyQuat(rotation, body.rotation);
  }
}
