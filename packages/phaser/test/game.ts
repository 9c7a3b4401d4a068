// Runs the real Phaser, headless, in a test file that asks for the jsdom environment.
import { createRequire } from 'node:module';
import { onTestFinished, vi } from 'vitest';

/** jsdom draws nothing and loads no image, but Phaser waits for both before it boots. */
function stubBrowser() {
  const answers = { getImageData: () => ({ data: new Uint8ClampedArray(4) }) };
  const pen = new Proxy({}, { get: (_, name) => answers[name] ?? (() => {}) });
  HTMLCanvasElement.prototype.getContext = (kind) => (kind === '2d' ? pen : null);
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    configurable: true,
    set() {
      Object.assign(this, { width: 32, height: 32 });
      setTimeout(() => this.onload?.());
    },
  });
  window.focus = () => {};
}

/** One version of Phaser, and the adapter as it is when `phaser` is that version. */
async function loadPhaser(version, path) {
  stubBrowser();
  // Node's own loader, because Vite takes too long over a file this large.
  const Phaser = createRequire(import.meta.url)(path);
  vi.resetModules();
  // With no default export, as in 3.90's ES module.
  vi.doMock('phaser', () => ({ ...Phaser }));
  const adapter = await import('../src/index.js');

  /** A running game with one Scene. `frame` advances the clock of its ghosts, and steps the game. */
  async function createWorld(options = {}, sceneConfig = {}) {
    const time = { now: 0 };
    const scene = Object.assign(new Phaser.Scene({ key: 'race', ...sceneConfig }), { create: vi.fn() });
    const game = new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      audio: { noAudio: true },
      scene,
      plugins: { scene: [{ key: 'GhostsPlugin', plugin: adapter.GhostsPlugin, mapping: 'ghosts' }] },
    });
    await new Promise((resolve) => game.events.once('ready', () => setTimeout(resolve)));
    game.loop.stop();
    function frame(count = 1, ms = 1000 / 60) {
      for (let i = 0; i < count; i++) {
        time.now += ms;
        game.headlessStep(time.now, ms);
      }
    }
    function destroy() {
      if (game.pendingDestroy || !game.scene.game) return;
      game.destroy(true);
      frame();
    }
    onTestFinished(destroy);
    const ghosts = scene.ghosts.start({ clock: () => time.now, ...options });
    return { game, scene, ghosts, time, frame, destroy };
  }

  return { version, Phaser, ...adapter, createWorld };
}

export const loadVersions = async () => [await loadPhaser(4, 'phaser'), await loadPhaser(3, 'phaser3/dist/phaser.js')];

export const countListeners = (emitter) =>
  emitter.eventNames().reduce((sum, name) => sum + emitter.listenerCount(name), 0);
