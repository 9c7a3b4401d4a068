import type { OwnCar } from '@ghostline/race-kit';
import { ChaseView } from '@ghostline/race-kit/art';
import { MathUtils, PerspectiveCamera } from 'three';
import { SKY_RADIUS } from './world/sky.js';

/** Follows the player's car from behind. */
export class ChaseCamera extends PerspectiveCamera {
  private readonly chase = new ChaseView();

  constructor() {
    super(55, 1, 1, SKY_RADIUS * 1.3);
  }

  follow(car: OwnCar, seconds: number): void {
    const { eye, target, fov } = this.chase.follow(car, seconds, this.aspect);
    this.position.set(...eye);
    this.lookAt(...target);
    this.fov = MathUtils.radToDeg(fov);
    this.updateProjectionMatrix();
  }
}
