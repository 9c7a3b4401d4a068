import { leaveFrame, type Placement, placement } from '../math/placement.js';
import { copyQuat, type Quat, rotate, turnBetween } from '../math/quaternion.js';
import { addScaled, copy, cross, scale, subtract, vec3, zero } from '../math/vector.js';
import type { Instant } from '../timing/index.js';
import type { DrawnPose } from './playback.js';

/** At this many, the oldest change of parent that has yet to be drawn takes effect early. */
const MOST_CHANGES = 64;

/** What a rider needs of the entity that carries it. */
export interface Carrier {
  readonly pose: DrawnPose;
  /** That of its frame. An entity that has no rotation of its own may face its travel, but its frame does not. */
  readonly frameRotation: Quat;
}

interface Change {
  time: number;
  parent: string | undefined;
  isTeleport: boolean;
}

const sweep = vec3();

/** The field `parent`: which frame an entity's playback is in at each moment, and that frame as it is drawn. */
export class Rider {
  /** The change that is being drawn, and then those to come. */
  readonly #changes: Change[] = [{ time: -Infinity, parent: undefined, isTeleport: false }];
  readonly frame: Placement = placement();
  readonly #velocity = vec3();
  readonly #spin = vec3();
  /** The carrier that `frame` is of, and when. A parent that goes away leaves its last frame. */
  #carrier: Carrier | undefined;
  #framedAt = Number.NaN;

  /** The parent of the moment being drawn. */
  get parent(): string | undefined {
    return this.#changes[0].parent;
  }

  change(time: number, parent: string | undefined, isTeleport: boolean): void {
    if (this.#changes.push({ time, parent, isTeleport }) > MOST_CHANGES) this.#changes.shift();
  }

  /** Moves on to the instant's `shownTime`. Returns the last change that it passed, if any. */
  advance({ shownTime }: Instant): Change | undefined {
    const changes = this.#changes;
    if (changes.length === 1 || changes[1].time > shownTime) return undefined;
    while (changes.length > 1 && changes[1].time <= shownTime) changes.shift();
    this.#carrier = undefined;
    return changes[0];
  }

  /** Reads the frame from the parent, if that exists. Returns whether it is another entity than in the last frame. */
  follow({ drawTime }: Instant, carrier: Carrier | undefined): boolean {
    if (!carrier) {
      zero(this.#velocity);
      zero(this.#spin);
      return false;
    }
    const { position, velocity } = carrier.pose;
    const rotation = carrier.frameRotation;
    const isNew = carrier !== this.#carrier;
    const elapsed = drawTime - this.#framedAt;
    if (isNew) zero(this.#spin);
    else if (elapsed > 0) scale(this.#spin, turnBetween(this.#spin, this.frame.rotation, rotation), 1000 / elapsed);
    copy(this.frame.position, position);
    copy(this.#velocity, velocity);
    copyQuat(this.frame.rotation, rotation);
    this.#carrier = carrier;
    this.#framedAt = drawTime;
    return isNew;
  }

  /** Takes a pose from the parent's frame into the world. Returns false if the parent has never been seen. */
  carry(pose: DrawnPose): boolean {
    if (!this.#carrier) return false;
    const { position, velocity } = pose;
    leaveFrame(pose, this.frame);
    cross(sweep, this.#spin, subtract(sweep, position, this.frame.position));
    addScaled(velocity, rotate(velocity, velocity, this.frame.rotation), addScaled(sweep, sweep, this.#velocity, 1), 1);
    return true;
  }
}
