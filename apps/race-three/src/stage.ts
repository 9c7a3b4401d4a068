import { detectGraphics, pixelRatio, SUN } from '@ghostline/race-kit/art';
import { DirectionalLight, Fog, HemisphereLight, Scene, WebGLRenderer } from 'three';
import { ChaseCamera } from './chase-camera.js';
import { createSky, HAZE, ZENITH } from './world/sky.js';

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: ChaseCamera;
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

  function fit(): void {
    const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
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
    render(): void {
      fit();
      sky.position.set(camera.position.x, 0, camera.position.z);
      renderer.render(scene, camera);
    },
  };
}
