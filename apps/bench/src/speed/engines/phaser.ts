import { createRequire } from 'node:module';
import type { EntityId, Receipt, Snapshot } from '@ghostline/core';
import type { GameObjects, Scene } from 'phaser';
import type { SetStage } from './stage.js';

/** Phaser needs a window to load. jsdom draws nothing and loads no image, but Phaser waits for both before it boots. */
function openWindow(): void {
  if ('window' in globalThis) return;
  const { JSDOM } = createRequire(import.meta.url)('jsdom');
  const { window } = new JSDOM('', { pretendToBeVisual: true });
  const pixel = (): object => ({ data: new Uint8ClampedArray(4) });
  const pen = new Proxy({}, { get: () => pixel });
  window.HTMLCanvasElement.prototype.getContext = (kind: string): object | null => (kind === '2d' ? pen : null);
  Object.defineProperty(window.HTMLImageElement.prototype, 'src', {
    set(): void {
      Object.assign(this, { width: 32, height: 32 });
      setTimeout(() => this.onload?.());
    },
  });
  window.focus = (): void => {};
  for (const name of ['window', ...Object.getOwnPropertyNames(window)]) {
    if (!(name in globalThis)) Object.defineProperty(globalThis, name, { get: () => window[name] });
  }
}

const images =
  (dress: (scene: Scene, cars: GameObjects.Image[]) => void): SetStage =>
  async (options, ids) => {
    openWindow();
    const [Phaser, { GhostsPlugin }] = await Promise.all([import('phaser'), import('@ghostline/phaser')]);
    const scene = new Phaser.Scene({ key: 'race', physics: { arcade: {} } });
    const game = new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      audio: { noAudio: true },
      scene,
      plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] },
    });
    await new Promise((resolve) => game.events.once('ready', () => setTimeout(resolve)));
    game.loop.stop();
    // The crowd drives in the xz plane.
    const ghosts = scene.ghosts.start({ ...options, up: [0, 1, 0] });
    const cars = ids.map(() => scene.add.image(0, 0, '__DEFAULT'));
    dress(scene, cars);
    for (const [i, id] of ids.entries()) ghosts.bind(id, cars[i]);
    return {
      receive: (id: EntityId, snapshot: Snapshot): Receipt => ghosts.receive(id, snapshot),
      // The plugin's two parts of a step, without Phaser's own work.
      update(): void {
        ghosts.update();
        game.events.emit('poststep');
      },
      drawnX: (index: number): number => cars[index].getWorldTransformMatrix().tx,
      close: (): void => game.destroy(true),
    };
  };

export const PHASER = {
  images: images(() => {}),
  'in a Container': images((scene, cars) => scene.add.container(5.5, -7, cars).setRotation(0.9).setScale(1.5)),
  'with Arcade bodies': images((scene, cars) => scene.physics.world.enable(cars)),
};
