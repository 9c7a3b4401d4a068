import type { Pose } from '@ghostline/phaser';
import type { CarData, CarInfo } from '@ghostline/race-kit';
import { SEE_THROUGH_OPACITY } from '@ghostline/race-kit/art';
import type { Scene } from 'phaser';
import { PIXELS_PER_METRE } from '../units.js';
import { Car } from './car.js';
import { Ghost } from './ghost.js';

/** Another driver: their car, and the ghost of where it truly is. */
export class Rival {
  readonly car: Car;
  readonly ghost: Ghost;
  /** Sideways speed, in m/s. */
  slip = 0;

  constructor(scene: Scene, info: CarInfo) {
    this.car = new Car(scene, info);
    this.ghost = new Ghost(scene, info);
  }

  /** Brings to life a car that the plugin has placed. */
  animate(pose: Pose<CarData> | undefined): void {
    this.car.visible = pose !== undefined;
    if (!pose) return;
    this.car.setAlpha(pose.data?.seeThrough ? SEE_THROUGH_OPACITY : 1).animate(pose.data?.steer ?? 0);
    const { velocity, angle } = pose;
    this.slip = Math.abs(velocity.y * Math.cos(angle) - velocity.x * Math.sin(angle)) / PIXELS_PER_METRE;
  }

  destroy(): void {
    this.car.destroy();
    this.ghost.destroy();
  }
}
