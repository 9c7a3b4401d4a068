import { countListeners, loadVersions } from '../../../../packages/phaser/test/game.js';
import type { Engine } from './engine.js';

export const phaserVersions = await loadVersions();

export const phasers = phaserVersions.map(
  ({ version, createWorld, ...exports }): Engine<Phaser.GameObjects.Container> => ({
    name: `Phaser ${version}`,
    exports,
    async createStage() {
      const { game, scene, frame } = await createWorld();
      return {
        createGhosts: (options) => scene.ghosts.start(options),
        createInterpolatedGhosts(options) {
          scene.plugins.installScenePlugin('Interpolated', exports.InterpolatedGhostsPlugin, 'interpolated', scene);
          return scene.interpolated.start(options);
        },
        frame: () => frame(),
        collideWith(blocks, options) {
          const data = Array.from({ length: 40 }, () => Array(40).fill(0));
          const layer = scene.make.tilemap({ data, tileWidth: 1, tileHeight: 1 }).createLayer(0, []);
          for (const block of blocks) layer.fill(1, ...block);
          return exports.collideWithTilemap(layer.setCollision(1), options);
        },
        add: () => scene.add.container(),
        discard: (object) => object.destroy(),
        setParent: (object, parent) => parent.add(object),
        setLocal: (object, [x, y, angle], scale = [1, 1]) =>
          object
            .setPosition(x, y)
            .setRotation(angle)
            .setScale(...scale),
        scaleOf: ({ scaleX, scaleY }) => [scaleX, scaleY],
        worldOf(object) {
          const { tx, ty, a, b } = object.getWorldTransformMatrix();
          return [tx, ty, Math.atan2(b, a)];
        },
        countListeners: async (objects) =>
          [game.events, scene.events, ...objects].reduce((sum, emitter) => sum + countListeners(emitter), 0),
      };
    },
  }),
);
