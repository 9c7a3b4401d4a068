import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '@ghostline/babylon';
import type { CarData, CarInfo } from '@ghostline/race-kit';
import { carOpacity, SEE_THROUGH_OPACITY } from '@ghostline/race-kit/art';
import { Car } from './car.js';
import { Ghost } from './ghost.js';

/** Another driver: their car, and the ghost of where it truly is. */
export class Rival extends TransformNode {
  readonly car: Car;
  readonly ghost: Ghost;
  /** Sideways speed, in m/s. */
  slip = 0;

  constructor(info: CarInfo, scene: Scene) {
    super(`rival ${info.id}`, scene);
    this.car = new Car(info, scene);
    this.ghost = new Ghost(info, scene);
    this.car.parent = this.ghost.mesh.parent = this;
  }

  /** Brings to life a car that the adapter has placed. */
  animate(pose: Pose<CarData> | undefined, eye: Vector3, seconds: number): void {
    const distance = Vector3.Distance(this.car.position, eye);
    this.car.fade(pose ? carOpacity(distance) * (pose.data?.seeThrough ? SEE_THROUGH_OPACITY : 1) : 0);
    if (!pose) return;
    const { velocity, angle, data } = pose;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    this.car.animate(seconds, velocity.x * sin + velocity.z * cos, data?.steer ?? 0);
    this.slip = Math.abs(velocity.x * cos - velocity.z * sin);
  }
}
