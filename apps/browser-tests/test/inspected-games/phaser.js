import { inspect } from '@ghostline/inspector';
import { GhostsHelper, GhostsPlugin, InterpolatedGhostsPlugin } from '@ghostline/phaser';
import { Game, WEBGL } from 'phaser';
import { BACKGROUND, BODY, canvas, ids, isInterpolated, POST, play, SENT } from './game.js';

const PIXELS = 30;

function create() {
  const addBox = (colour, [x, y] = [0, 0]) =>
    this.add.rectangle(PIXELS * x, PIXELS * y, PIXELS, PIXELS, Number(colour.replace('#', '0x')));
  this.cameras.main.setZoom(innerHeight / (20 * PIXELS)).centerOn(0, 0);
  for (const id of ids) this.ghosts.bind(id, addBox(BODY), { rotation: false });
  if (ids.includes('still')) addBox(POST, SENT);
  if (window.game) return;
  const game = {
    ghosts: this.ghosts,
    countObjects: () => this.children.length,
    inspect: () => inspect(this.ghosts, { helper: GhostsHelper }),
    restart: () => new Promise((resolve) => this.scene.restart().systems.events.once('create', () => resolve())),
  };
  play(game, PIXELS);
}

const plugin = isInterpolated ? InterpolatedGhostsPlugin : GhostsPlugin;
new Game({
  ...{ type: WEBGL, canvas, width: innerWidth, height: innerHeight, backgroundColor: BACKGROUND, banner: false },
  audio: { noAudio: true },
  scene: { create },
  plugins: { scene: [{ key: 'GhostsPlugin', plugin, mapping: 'ghosts' }] },
});
