import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Lerp } from '@babylonjs/core/Maths/math.scalar.functions.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { CarInfo } from '@ghostline/race-kit';
import { bodyParts, drawShadow, STEERING_LOCK, WHEEL_HUBS, WHEEL_PARTS, WHEEL_RADIUS } from '@ghostline/race-kit/art';
import { createMatte, createModel, createUnlit } from '../meshes.js';

/** A car. Others set its position and rotation; it moves only its own parts. */
export class Car extends TransformNode {
  private readonly body: Mesh;
  private readonly wheels: Mesh[];
  private readonly parts: Mesh[];
  private steer = 0;

  constructor(
    readonly info: CarInfo,
    scene: Scene,
  ) {
    super(`car ${info.id}`, scene);
    const paint = createMatte('paint', scene);
    paint.specularColor = new Color3(0.35, 0.3, 0.25);
    paint.emissiveColor = new Color3(0.12, 0.12, 0.12);
    this.body = createModel('body', bodyParts(info.colour), paint);
    this.wheels = WHEEL_HUBS.map((hub) => {
      const wheel = createModel('wheel', WHEEL_PARTS, paint);
      wheel.position.set(...hub);
      return wheel;
    });
    const shadow = CreateGround('shadow', { width: 3, height: 5.3 }, scene);
    shadow.material = createUnlit('shadow', scene, drawShadow());
    shadow.alphaIndex = 0;
    this.parts = [this.body, ...this.wheels, shadow];
    for (const part of this.parts) part.parent = this;
  }

  fade(opacity: number): void {
    for (const part of this.parts) part.visibility = opacity;
    this.setEnabled(opacity > 0);
  }

  /** Turns the wheels and leans the body, for a speed in m/s and steering from −1 (left) to 1. */
  animate(seconds: number, speed: number, steer: number): void {
    this.steer = Lerp(steer, this.steer, Math.exp(-12 * seconds));
    this.body.rotation.z = -0.06 * this.steer * Math.min(Math.abs(speed) / 25, 1);
    for (const { position, rotation } of this.wheels) {
      rotation.x += (speed * seconds) / WHEEL_RADIUS;
      if (position.z > 0) rotation.y = -this.steer * STEERING_LOCK;
    }
  }
}
