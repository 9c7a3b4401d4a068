import { DirectionalLight, Fog, HemisphereLight, Scene, WebGLRenderer } from 'three';
import { ChaseCamera } from './chase-camera.js';
import { SUN } from './shapes.js';
import { createSky, HAZE, ZENITH } from './world/sky.js';

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: ChaseCamera;
  render(): void;
}

/** The most pixels to draw without a graphics card, where each one costs. */
const SOFTWARE_PIXELS = 960 * 540;

function detectGraphics(): 'hardware' | 'software' | 'none' {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return 'none';
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name) ? 'software' : 'hardware';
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
    const affordable = graphics === 'hardware' ? 2 : Math.min(1, Math.sqrt(SOFTWARE_PIXELS / (width * height)));
    const ratio = Math.min(devicePixelRatio, affordable);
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
