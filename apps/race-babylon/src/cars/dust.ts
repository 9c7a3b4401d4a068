import { DynamicTexture } from '@babylonjs/core/Materials/Textures/dynamicTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { HALF_WHEELBASE } from '@ghostline/race-kit/art';

const REAR_AXLE = new Vector3(0, 0.3, -HALF_WHEELBASE);

function drawPuff(scene: Scene): DynamicTexture {
  const texture = new DynamicTexture('puff', 32, scene);
  const pen = texture.getContext();
  const fade = pen.createRadialGradient(16, 16, 4, 16, 16, 16);
  fade.addColorStop(0, 'white');
  fade.addColorStop(1, 'rgb(255 255 255 / 0)');
  pen.fillStyle = fade;
  pen.fillRect(0, 0, 32, 32);
  texture.update();
  return texture;
}

/** Dust behind a car on the grass. Call the result in each frame, with a speed in m/s: 0 raises none. */
export function createDust(scene: Scene): (car: TransformNode, speed: number) => void {
  const source = Vector3.Zero();
  const dust = new ParticleSystem('dust', 60, scene);
  dust.particleTexture = drawPuff(scene);
  dust.blendMode = ParticleSystem.BLENDMODE_STANDARD;
  dust.emitter = source;
  dust.createBoxEmitter(new Vector3(-1, 1, -1), new Vector3(1, 2, 1), new Vector3(-1, 0, -1), new Vector3(1, 0, 1));
  dust.color1 = dust.color2 = new Color4(0.84, 0.78, 0.6, 0.6);
  dust.colorDead = new Color4(0.84, 0.78, 0.6, 0);
  [dust.minSize, dust.maxSize] = [0.8, 1.8];
  [dust.minLifeTime, dust.maxLifeTime] = [0.2, 0.4];
  dust.start();
  return (car: TransformNode, speed: number): void => {
    Vector3.TransformCoordinatesToRef(REAR_AXLE, car.getWorldMatrix(), source);
    dust.emitRate = 8 * speed;
  };
}
