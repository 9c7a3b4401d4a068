import type { OwnCar, TruePose } from '../client/types.js';
import { clamp, mix, wrapAngle } from '../math.js';
import type { Triple } from './parts.js';

/** The narrowest view from side to side, in degrees, which an upright phone would otherwise fall below. */
const NARROWEST_VIEW = 52;
/** Metres from the camera beyond which a name is clutter. */
const TAG_RANGE = 130;
const DEGREE = Math.PI / 180;

/** Where a camera is that follows the player's car from behind, swinging a little late into corners. */
export class ChaseView {
  #heading = 0;
  #pace = 0;
  #resets: number | undefined;

  /** Call it in each frame. The field of view is from top to bottom, in radians. */
  follow(
    { position, heading, speed, resets }: OwnCar,
    seconds: number,
    aspect: number,
  ): { eye: Triple; target: Triple; fov: number } {
    if (resets !== this.#resets) this.#heading = heading;
    this.#resets = resets;
    this.#heading = heading + wrapAngle(this.#heading - heading) * Math.exp(-5 * seconds);
    this.#pace = mix(Math.min(Math.abs(speed) / 45, 1), this.#pace, Math.exp(-2 * seconds));

    const [sin, cos] = [Math.sin(this.#heading), Math.cos(this.#heading)];
    const upright = 2 * Math.atan(Math.tan((NARROWEST_VIEW / 2) * DEGREE) / aspect);
    return {
      eye: [position.x - sin * 9.5, 4.4, position.z - cos * 9.5],
      target: [position.x + sin * 9, 1, position.z + cos * 9],
      fov: Math.max(55 * DEGREE, upright) + 9 * DEGREE * this.#pace,
    };
  }
}

function smoothstep(x: number, from: number, to: number): number {
  const share = clamp((x - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Fades what comes between the camera and the player's own car, which is some 10 m from it. */
export const carOpacity = (distance: number): number => smoothstep(distance, 6.5, 10);

export const tagOpacity = (distance: number): number =>
  smoothstep(distance, 9, 13) - smoothstep(distance, TAG_RANGE / 2, TAG_RANGE);

/** Another player has not yet driven the instant that is drawn here, so their ghost trails, and must say why. */
export const isLabelledGhost = ({ age }: TruePose, distance: number): boolean => age > 100 && distance < TAG_RANGE / 2;
