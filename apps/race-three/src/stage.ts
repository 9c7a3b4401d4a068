import { detectGraphics, pixelRatio, SUN } from '@ghostline/race-kit/art';
import type { ToScreen } from '@ghostline/race-kit/hud';
import { DirectionalLight, Fog, HemisphereLight, Scene, Vector3, WebGLRenderer } from 'three';
import { ChaseCamera } from './chase-camera.js';
import { createSky, HAZE, ZENITH } from './world/sky.js';

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: ChaseCamera;
  readonly toScreen: ToScreen;
  render(): void;
}

/** The renderer, camera, sky and light. Undefined in a browser without WebGL 2. */
export function createStage(canvas: HTMLCanvasElement): Stage | undefined {
  const graphics = detectGraphics();
  if (graphics === 'none') return undefined;
  const renderer = new WebGLRenderer({ canvas, antialias: graphics === 'hardware' });
  const camera = new ChaseCamera();
  const sky = createSky();
  const sun = new DirectionalLight('#fff4e0', 1.8);
  sun.position.copy(SUN);
  const scene = new Scene().add(sky, sun, new HemisphereLight('#dcecff', '#a5aa98', 2.2));
  scene.background = ZENITH;
  scene.fog = new Fog(HAZE, 70, 620);

  const point = new Vector3();
  let [width, height] = [1, 1];

  function fit(): void {
    [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    const ratio = pixelRatio(graphics, width, height);
    if (canvas.width === Math.floor(width * ratio) && canvas.height === Math.floor(height * ratio)) return;
    renderer.setDrawingBufferSize(width, height, ratio);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  }

  return {
    renderer,
    scene,
    camera,
    toScreen(position) {
      const distance = camera.position.distanceTo(position);
      const { x, y, z } = point.copy(position).project(camera);
      return Math.abs(z) < 1 ? { x: ((1 + x) * width) / 2, y: ((1 - y) * height) / 2, distance } : undefined;
    },
    render(): void {
      fit();
      sky.position.set(camera.position.x, 0, camera.position.z);
      renderer.render(scene, camera);
    },
  };
}
