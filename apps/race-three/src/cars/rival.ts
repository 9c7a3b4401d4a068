import type { CarData, CarInfo, TruePose } from '@ghostline/race-kit';
import {
  carOpacity,
  GHOST_PARTS,
  isLabelledGhost,
  SEE_THROUGH_OPACITY,
  tagOpacity,
  twinLabel,
} from '@ghostline/race-kit/art';
import type { Pose } from '@ghostline/three';
import { type BufferGeometry, Group, type Material, Mesh, MeshLambertMaterial, type Sprite, Vector3 } from 'three';
import { build } from '../shapes.js';
import { Car } from './car.js';
import { createNameTag } from './name-tag.js';

const velocity = new Vector3();
const forward = new Vector3();

/** Another driver: their car with its name, and the ghost of where it truly is. */
export class Rival extends Group {
  readonly car: Car;
  /** Sideways speed, in m/s. */
  slip = 0;
  private readonly tag: Sprite;
  private readonly twinTag: Sprite;
  private readonly ghost: Mesh<BufferGeometry, Material>;
  private readonly ghostTag: Sprite;

  constructor(info: CarInfo) {
    super();
    this.tag = createNameTag(info.name, info.colour);
    this.twinTag = createNameTag(twinLabel(info.name), info.colour);
    this.car = new Car(info).add(this.tag, this.twinTag);
    const { colour } = info;
    const glass = new MeshLambertMaterial({
      color: colour,
      vertexColors: true,
      emissive: '#66768a',
      transparent: true,
    });
    this.ghostTag = createNameTag(`${info.name}, last known`, colour);
    this.ghostTag.material.opacity = 0.7;
    // A little larger than the car, so that it shows as a shell when the two agree.
    this.ghost = new Mesh(build(GHOST_PARTS).scale(1.12, 1.1, 1.06), glass).add(this.ghostTag);
    this.ghost.name = `ghost ${info.id}`;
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
    const clarity = tagOpacity(distance);
    this.tag.material.opacity = pose.status === 'stale' ? clarity / 2 : clarity;
    this.twinTag.material.opacity = clarity;
    this.twinTag.visible = clarity > 0 && pose.data?.twin === true;
    this.tag.visible = clarity > 0 && !this.twinTag.visible;
  }

  showTruth(truth: TruePose | undefined, eye: Vector3): void {
    const distance = truth ? eye.distanceTo(truth.position) : 0;
    this.ghost.material.opacity = carOpacity(distance) / 2;
    this.ghost.visible = this.ghost.material.opacity > 0;
    if (!truth) return;
    this.ghost.position.copy(truth.position);
    this.ghost.rotation.y = truth.heading;
    this.ghostTag.visible = isLabelledGhost(truth, distance);
  }
}
