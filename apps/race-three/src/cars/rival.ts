import type { CarData, CarInfo } from '@ghostline/race-kit';
import { carOpacity, SEE_THROUGH_OPACITY } from '@ghostline/race-kit/art';
import type { Pose } from '@ghostline/three';
import { Group, Vector3 } from 'three';
import { Car } from './car.js';
import { Ghost } from './ghost.js';

const velocity = new Vector3();
const forward = new Vector3();

/** Another driver: their car, and the ghost of where it truly is. */
export class Rival extends Group {
  readonly car: Car;
  readonly ghost: Ghost;
  /** Sideways speed, in m/s. */
  slip = 0;

  constructor(info: CarInfo) {
    super();
    this.car = new Car(info);
    this.ghost = new Ghost(info);
    this.add(this.car, this.ghost);
  }

  /** Brings to life a car that the adapter has placed. */
  animate(pose: Pose<CarData> | undefined, eye: Vector3, seconds: number): void {
    const distance = this.car.position.distanceTo(eye);
    this.car.fade(pose ? carOpacity(distance) * (pose.data?.seeThrough ? SEE_THROUGH_OPACITY : 1) : 0);
    if (!pose) return;
    forward.set(0, 0, 1).applyQuaternion(this.car.quaternion);
    this.car.animate(seconds, velocity.copy(pose.velocity).dot(forward), pose.data?.steer ?? 0);
    this.slip = velocity.cross(forward).length();
  }
}
