import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { detectGraphics, pixelRatio, SUN } from '@ghostline/race-kit/art';
import type { ToScreen } from '@ghostline/race-kit/hud';
import { createSky, HAZE, SKY_RADIUS } from './world/sky.js';

export interface Stage {
  readonly engine: Engine;
  readonly scene: Scene;
  readonly camera: TargetCamera;
  readonly toScreen: ToScreen;
}

function addLights(scene: Scene): void {
  const sun = new DirectionalLight('sun', new Vector3(-SUN.x, -SUN.y, -SUN.z), scene);
  sun.diffuse = new Color3(0.5, 0.42, 0.3);
  const sky = new HemisphericLight('skylight', Vector3.Up(), scene);
  sky.diffuse = new Color3(0.8, 0.8, 0.86);
  sky.groundColor = new Color3(0.62, 0.58, 0.54);
}

/** The engine, camera, sky and light. Undefined in a browser without WebGL 2. */
export function createStage(canvas: HTMLCanvasElement): Stage | undefined {
  const graphics = detectGraphics();
  if (graphics === 'none') return undefined;
  const engine = new Engine(canvas, graphics === 'hardware', { stencil: false, alpha: false });
  let [width, height] = [1, 1];
  engine.onBeginFrameObservable.add(() => {
    [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    const ratio = pixelRatio(graphics, width, height);
    // It does nothing while the size holds.
    engine.setSize(width * ratio, height * ratio);
  });

  const scene = new Scene(engine);
  // The race's data is right-handed. In Babylon's default system, every left turn would be drawn as a right.
  scene.useRightHandedSystem = true;
  // The HUD takes all input.
  scene.detachControl();
  scene.fogMode = Scene.FOGMODE_LINEAR;
  scene.fogColor = HAZE;
  scene.fogStart = 60;
  scene.fogEnd = 640;
  // The ground writes no depth, so it must come first.
  const turnOf = (part: SubMesh): number => (part.getMaterial()?.disableDepthWrite ? 0 : 1);
  scene.setRenderingOrder(0, (a, b) => turnOf(a) - turnOf(b));

  const camera = new TargetCamera('chase', Vector3.Zero(), scene);
  camera.maxZ = SKY_RADIUS * 1.3;
  addLights(scene);
  createSky(scene);

  const point = new Vector3();
  const toScreen: ToScreen = (position) => {
    const distance = Vector3.Distance(point.set(position.x, position.y, position.z), camera.position);
    const { x, y, z } = Vector3.TransformCoordinatesToRef(point, camera.getTransformationMatrix(), point);
    return Math.abs(z) < 1 ? { x: ((1 + x) * width) / 2, y: ((1 - y) * height) / 2, distance } : undefined;
  };
  return { engine, scene, camera, toScreen };
}
