// Judges whether a body points where it goes, as a car does, or strafes or tumbles.
import { invert, quat, rotate } from '../../math/quaternion.js';
import { uptake } from '../../math/scalar.js';
import { copy, dot, length, lerp, reject, scale, type Vec3, vec3 } from '../../math/vector.js';
import type { Observation } from '../../types/predictor.js';

/** The time over which the way that a body moves, in its own frame, is averaged. */
const TRAVEL_LIFE_MS = 2000;
/** That average is this long for a body that points where it goes, and shorter for one that strafes or tumbles. */
const STEADY_TRAVEL = 0.85;
/** Cosines: a change of direction by 45° is a corner, and one by over 120° is a reversal. */
const CORNER = 0.7;
const REVERSAL = -0.5;

const inBody = vec3();
const across = vec3();
const inverse = quat();

export class Travel {
  /** The mean direction of travel in the body's frame. */
  readonly #mean = vec3();
  /** On a straight, a body that never turns looks like a car. The last corner tells them apart. */
  #turnedWithCorner = true;
  readonly #beforeCorner = vec3();
  readonly #beforeCornerInBody = vec3();

  /** Takes a snapshot of a body that moves along the unit vector `direction`. Returns whether it follows its path. */
  judge({ rotation, angularVelocity, sent }: Observation, direction: Vec3, forward: Vec3, elapsed: number): boolean {
    const mean = this.#mean;
    rotate(inBody, direction, invert(inverse, rotation));
    const isSpinning = sent.angularVelocity && length(angularVelocity) > 0;
    // On first sight, only a body that faces its way is taken for a vehicle.
    if (length(mean) > 0) lerp(mean, mean, inBody, uptake(elapsed, TRAVEL_LIFE_MS));
    else scale(mean, inBody, dot(inBody, forward) > STEADY_TRAVEL && !isSpinning ? 1 : 0.6);
    this.#judgeCorner(direction, elapsed > 0);
    // A body that spins by whole turns between snapshots looks steady in each.
    const whirls = (length(reject(across, angularVelocity, direction)) * Math.min(elapsed, 1000)) / 1000 > Math.PI;
    return this.#turnedWithCorner && !whirls && length(mean) > STEADY_TRAVEL && dot(inBody, mean) > 0.5;
  }

  #judgeCorner(direction: Vec3, continues: boolean): void {
    const agreement = dot(direction, this.#beforeCorner);
    if (continues && agreement > CORNER) return;
    if (continues && agreement > REVERSAL && length(this.#beforeCorner) > 0) {
      this.#turnedWithCorner = dot(inBody, this.#beforeCornerInBody) > (1 + agreement) / 2;
    }
    copy(this.#beforeCorner, direction);
    copy(this.#beforeCornerInBody, inBody);
  }
}
