import { GhostsPlugin } from '@ghostline/phaser';
import { AUTO, CANVAS, Game, Scale } from 'phaser';
import { RaceScene } from './race-scene.js';

/** The most pixels to draw without a graphics card, where each one costs. */
const SOFTWARE_PIXELS = 960 * 540;

function hasGraphicsCard(): boolean {
  const gl = document.createElement('canvas').getContext('webgl', { failIfMajorPerformanceCaveat: true });
  const name = gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return Boolean(gl) && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

const view = document.getElementById('view') as HTMLElement;
const isAccelerated = hasGraphicsCard();

/** The size to draw at. The page's style stretches the canvas over the window. */
function measure(): { width: number; height: number } {
  const [width, height] = [Math.max(view.clientWidth, 1), Math.max(view.clientHeight, 1)];
  const ratio = Math.min(devicePixelRatio, isAccelerated ? 2 : Math.sqrt(SOFTWARE_PIXELS / (width * height)));
  return { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
}

const game = new Game({
  // In software, a 2D canvas is much quicker than WebGL.
  type: isAccelerated ? AUTO : CANVAS,
  scale: { parent: view, mode: Scale.NONE, ...measure() },
  backgroundColor: '#141a2b',
  scene: RaceScene,
  plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] },
  // The HUD reads the keys, touches and gamepads, as in the other demos.
  input: { keyboard: false, mouse: false, touch: false },
  audio: { noAudio: true },
  banner: false,
});

game.events.once('ready', () => {
  new ResizeObserver(() => {
    const { width, height } = measure();
    game.scale.resize(width, height);
  }).observe(view);
});
