import type { CarInfo } from '@ghostline/race-kit';
import { bodyParts, drawShadow, STEERING_LOCK, WHEEL_HUBS, WHEEL_PARTS, WHEEL_RADIUS } from '@ghostline/race-kit/art';
import {
  type BufferGeometry,
  Group,
  InstancedMesh,
  type Material,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
} from 'three';
import { build, toTexture } from '../shapes.js';

const wheel = new Object3D();
wheel.rotation.order = 'YXZ';

function createShadow(): Mesh<BufferGeometry, Material> {
  const map = toTexture(drawShadow());
  const patch = new PlaneGeometry(3, 5.3).rotateX(-Math.PI / 2);
  const shadow = new Mesh(patch, new MeshBasicMaterial({ map, transparent: true, depthWrite: false }));
  shadow.renderOrder = -1;
  return shadow;
}

/** A car. Others set its position and rotation; it moves only its own parts. */
export class Car extends Group {
  private readonly body: Mesh<BufferGeometry, Material>;
  private readonly wheels: InstancedMesh<BufferGeometry, Material>;
  private readonly shadow = createShadow();
  private roll = 0;
  private steer = 0;

  constructor({ id, colour }: CarInfo) {
    super();
    this.name = `car ${id}`;
    const material = new MeshLambertMaterial({ vertexColors: true, transparent: true });
    this.body = new Mesh(build(bodyParts(colour)), material);
    this.wheels = new InstancedMesh(build(WHEEL_PARTS), material.clone(), 4);
    this.add(this.body, this.wheels, this.shadow);
    this.animate(0, 0, 0);
  }

  fade(opacity: number): void {
    this.body.material.opacity = this.wheels.material.opacity = this.shadow.material.opacity = opacity;
    this.visible = opacity > 0;
  }

  /** Turns the wheels and leans the body, for a speed in m/s and steering from −1 (left) to 1. */
  animate(seconds: number, speed: number, steer: number): void {
    this.roll += (speed * seconds) / WHEEL_RADIUS;
    this.steer = MathUtils.damp(this.steer, steer, 12, seconds);
    this.body.rotation.z = -0.06 * this.steer * Math.min(Math.abs(speed) / 25, 1);
    for (let i = 0; i < 4; i++) {
      const isFront = i < 2;
      wheel.position.set(...WHEEL_HUBS[i]);
      wheel.rotation.set(this.roll, isFront ? -this.steer * STEERING_LOCK : 0, 0);
      wheel.updateMatrix();
      this.wheels.setMatrixAt(i, wheel.matrix);
    }
    this.wheels.instanceMatrix.needsUpdate = true;
  }
}
