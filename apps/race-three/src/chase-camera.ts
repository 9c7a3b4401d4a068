import type { OwnCar } from '@ghostline/race-kit';
import { MathUtils, PerspectiveCamera } from 'three';
import { SKY_RADIUS } from './world/sky.js';

/** The narrowest view from side to side, in degrees, which an upright phone would otherwise fall below. */
const NARROWEST_VIEW = 52;

/** Follows the player's car from behind, swinging a little late into corners. */
export class ChaseCamera extends PerspectiveCamera {
  private heading = 0;
  private pace = 0;
  private resets: number | undefined;

  constructor() {
    super(55, 1, 1, SKY_RADIUS * 1.3);
  }

  follow({ position, heading, speed, resets }: OwnCar, seconds: number): void {
    if (resets !== this.resets) this.heading = heading;
    this.resets = resets;
    const lag = MathUtils.euclideanModulo(this.heading - heading + Math.PI, 2 * Math.PI) - Math.PI;
    this.heading = heading + MathUtils.damp(lag, 0, 5, seconds);
    this.pace = MathUtils.damp(this.pace, Math.min(Math.abs(speed) / 45, 1), 2, seconds);

    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    this.position.set(position.x - sin * 9.5, 4.4, position.z - cos * 9.5);
    this.lookAt(position.x + sin * 9, 1, position.z + cos * 9);
    const upright = 2 * Math.atan(Math.tan(MathUtils.degToRad(NARROWEST_VIEW / 2)) / this.aspect);
    this.fov = Math.max(55, MathUtils.radToDeg(upright)) + 9 * this.pace;
    this.updateProjectionMatrix();
  }
}
