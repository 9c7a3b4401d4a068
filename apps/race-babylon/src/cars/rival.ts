import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '@ghostline/babylon';
import type { CarData, CarInfo, TruePose } from '@ghostline/race-kit';
import {
  carOpacity,
  GHOST_PARTS,
  isLabelledGhost,
  SEE_THROUGH_OPACITY,
  tagOpacity,
  twinLabel,
} from '@ghostline/race-kit/art';
import { createMatte, createModel } from '../meshes.js';
import { Car } from './car.js';
import { NameTag } from './name-tag.js';

/** Another driver: their car with its name, and the ghost of where it truly is. */
export class Rival extends TransformNode {
  readonly car: Car;
  /** Sideways speed, in m/s. */
  slip = 0;
  private readonly tag: NameTag;
  private readonly twinTag: NameTag;
  private readonly ghost: Mesh;
  private readonly ghostTag: NameTag;

  constructor(info: CarInfo, scene: Scene) {
    super(`rival ${info.id}`, scene);
    this.car = new Car(info, scene);
    this.tag = new NameTag(info.name, info.colour, this.car);
    this.twinTag = new NameTag(twinLabel(info.name), info.colour, this.car);
    const glass = createMatte('glass', scene);
    glass.diffuseColor = Color3.FromHexString(info.colour);
    glass.emissiveColor = new Color3(0.3, 0.35, 0.42);
    this.ghost = createModel(`ghost ${info.id}`, GHOST_PARTS, glass);
    // A little larger than the car, so that it shows as a shell when the two agree.
    this.ghost.scaling.set(1.12, 1.1, 1.06);
    this.ghostTag = new NameTag(`${info.name}, last known`, info.colour, this.ghost);
    this.car.parent = this.ghost.parent = this;
  }

  /** Brings to life a car that the adapter has placed. */
  animate(pose: Pose<CarData> | undefined, eye: Vector3, seconds: number): void {
    const distance = Vector3.Distance(this.car.position, eye);
    this.car.fade(pose ? carOpacity(distance) * (pose.data?.seeThrough ? SEE_THROUGH_OPACITY : 1) : 0);
    if (!pose) return;
    const { velocity, angle, status, data } = pose;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    this.car.animate(seconds, velocity.x * sin + velocity.z * cos, data?.steer ?? 0);
    this.slip = Math.abs(velocity.x * cos - velocity.z * sin);
    const clarity = tagOpacity(distance) / (status === 'stale' ? 2 : 1);
    this.tag.show(data?.twin ? 0 : clarity, distance);
    this.twinTag.show(data?.twin ? clarity : 0, distance);
  }

  showTruth(truth: TruePose | undefined, eye: Vector3): void {
    const { ghost } = this;
    ghost.setEnabled(truth !== undefined);
    if (!truth) return;
    ghost.position.set(truth.position.x, truth.position.y, truth.position.z);
    ghost.rotation.y = truth.heading;
    const distance = Vector3.Distance(ghost.position, eye);
    ghost.visibility = carOpacity(distance) / 2;
    this.ghostTag.show(isLabelledGhost(truth, distance) ? 0.7 * carOpacity(distance) : 0, distance);
  }
}
