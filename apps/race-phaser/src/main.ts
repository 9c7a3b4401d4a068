import { GhostsPlugin } from '@ghostline/phaser';
import { detectGraphics, pixelRatio } from '@ghostline/race-kit/art';
import { AUTO, CANVAS, Game, Scale } from 'phaser';
import { RaceScene } from './race-scene.js';

const view = document.getElementById('view') as HTMLElement;
const graphics = detectGraphics();

/** The size to draw at. The page's style stretches the canvas over the window. */
function measure(): { width: number; height: number } {
  const [width, height] = [Math.max(view.clientWidth, 1), Math.max(view.clientHeight, 1)];
  const ratio = pixelRatio(graphics, width, height);
  return { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
}

const game = new Game({
  // In software, a 2D canvas is much quicker than WebGL.
  type: graphics === 'hardware' ? AUTO : CANVAS,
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
