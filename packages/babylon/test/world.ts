import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { expect, onTestFinished } from 'vitest';
import { createGhosts } from '../src/index.js';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

export const POSITION = new Vector3(101, 2, -3);
export const ROTATION = Quaternion.FromEulerAngles(0.3, 1.1, -0.4);

/** A scene with ghosts on a clock of its own. `frame` advances that by 16 ms and renders. */
export function createWorld(options = {}) {
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  scene.useConstantAnimationDeltaTime = true;
  const camera = new FreeCamera('camera', new Vector3(0, 5, -20), scene);
  const time = { now: 0 };
  const ghosts = createGhosts(scene, { clock: () => time.now, ...options });
  function frame(count = 1) {
    for (let i = 0; i < count; i++) {
      time.now += 16;
      scene.render();
    }
  }
  return { scene, camera, ghosts, time, frame };
}

/** A world whose entity 'a' stands still at POSITION and ROTATION. */
export function standing(options = {}) {
  const world = createWorld(options);
  expect(world.ghosts.receive('a', { time: 0, position: POSITION, rotation: ROTATION })).toBe('accepted');
  return { ...world, node: new TransformNode('node', world.scene) };
}

export function expectPose(world, position = POSITION, rotation = ROTATION) {
  expect(Vector3.Distance(world.getTranslation(), position)).toBeLessThan(1e-3);
  for (const axis of [Vector3.Up(), Vector3.Forward()]) {
    const drawn = Vector3.TransformNormal(axis, world).normalize();
    expect(Vector3.Distance(drawn, axis.applyRotationQuaternion(rotation))).toBeLessThan(1e-4);
  }
}

export function makeAwkward(node) {
  node.position.set(5, -7, 11);
  node.rotation.set(0.5, -2, 0.9);
  node.scaling.setAll(3);
  return node;
}

/** Babylon takes a removed observer off its list in a later task. */
export async function countObservers(...observables) {
  await new Promise((resolve) => setTimeout(resolve));
  return observables.map(({ observers }) => observers.length);
}
