// @vitest-environment jsdom
import { describe, expect, it, vi } from 'vitest';
import { countListeners, loadVersions } from './game.js';

const STILL = { time: 0, x: 101, y: 40, rotation: 1 };
const near = (values) => values.map((value) => expect.closeTo(value, 4));

function worldPose(object) {
  const { tx, ty, a, b } = object.getWorldTransformMatrix();
  return [tx, ty, Math.atan2(b, a)];
}

describe.each(await loadVersions())('on Phaser $version', (loaded) => {
  const { Phaser, GhostsPlugin, GhostsHelper, createWorld, createRoutes, createCourse, straightLine } = loaded;

  async function withSprite(options = {}) {
    const world = await createWorld(options);
    const sprite = world.scene.add.sprite(5, 6, '__DEFAULT');
    world.ghosts.bind('a', sprite);
    return { ...world, sprite };
  }

  it('is a ScenePlugin of that version, with one instance for each Scene', async () => {
    expect(Phaser.VERSION.startsWith(`${loaded.version}.`)).toBe(true);
    const { game, ghosts } = await createWorld();
    expect(ghosts).toBeInstanceOf(Phaser.Plugins.ScenePlugin);
    ghosts.receive('a', STILL);
    for (const other of [game.scene.add('menu', {}, true), game.scene.systemScene]) {
      expect(other.ghosts).toBeInstanceOf(GhostsPlugin);
      expect(other.ghosts.ids()).toEqual([]);
    }
  });

  describe('snapshots', () => {
    class Schema {
      get x() {
        return 101;
      }
      get y() {
        return 40;
      }
      get rotation() {
        return Math.PI / 2;
      }
    }
    it.each([
      ['radians', { x: 101, y: 40, rotation: Math.PI / 2 }],
      ['degrees', { x: 101, y: 40, angle: 90 }],
      ['both, of which radians count', { x: 101, y: 40, rotation: Math.PI / 2, angle: 10 }],
      ["the core's shape", { position: [101, 40], rotation: Math.PI / 2 }],
      ['getters', new Schema()],
    ])('takes %s', async (_, snapshot) => {
      const { ghosts, sprite, frame } = await withSprite();
      expect(ghosts.receive('a', snapshot)).toBe('accepted');
      frame();
      expect([sprite.x, sprite.y, sprite.angle]).toEqual(near([101, 40, 90]));
    });

    it.each([null, 7, 'text', {}, { x: 1 }, { x: '1', y: 2 }, { x: 1, y: NaN }, { x: 1, y: 2, angle: '90' }])(
      'refuses %j with a warning',
      async (snapshot) => {
        const onWarning = vi.fn();
        const { ghosts } = await createWorld({ onWarning });
        expect(ghosts.receive('a', snapshot)).toBe('invalid');
        expect(onWarning).toHaveBeenCalledOnce();
        expect(ghosts.ids()).toEqual([]);
      },
    );

    it('turns a sprite that moves down the screen to +90°, as y points down', async () => {
      const { ghosts, sprite, frame } = await withSprite();
      ghosts.receive('a', { time: 0, x: 0, y: 0, velocity: { x: 0, y: 100 } });
      frame(30);
      expect(sprite.angle).toBeCloseTo(90, 1);
    });

    it('turns art that faces up by the option forward', async () => {
      const { ghosts, sprite, frame } = await withSprite({ forward: [0, -1] });
      ghosts.receive('a', { time: 0, x: 0, y: 0, velocity: { x: 100, y: 0 } });
      frame(30);
      expect(sprite.angle).toBeCloseTo(90, 1);
    });

    it('tells the time by the clock, not by the capped delta', async () => {
      const { game, ghosts, sprite, time } = await withSprite({ predictor: straightLine() });
      ghosts.receive('a', { time: 0, x: 0, y: 0, velocity: { x: 100, y: 0 } });
      const deltas = [];
      game.events.on('step', (_, delta) => deltas.push(delta));
      time.now = 500;
      game.loop.callback = game.headlessStep.bind(game);
      game.loop.step(game.loop.lastTime + 500);
      expect(deltas).toEqual([expect.toSatisfy((delta) => delta < 100)]);
      expect(sprite.x).toBeCloseTo(50);
    });
  });

  describe('containers', () => {
    it.each([
      [2, 2],
      [-1, 1],
      [1, -1],
      [3, 0.5],
    ])('is on its pose in one that is turned and scaled by %d, %d', async (x, y) => {
      const { scene, ghosts, sprite, frame } = await withSprite();
      scene.add
        .container(9, 9, [scene.add.container(100, -20, [sprite]).setRotation(0.7).setScale(x, y)])
        .setAngle(200);
      ghosts.receive('a', STILL);
      frame();
      expect(worldPose(sprite)).toEqual(near([101, 40, 1]));
    });

    it("is on its pose before the Scene's update, and after that has moved the container", async () => {
      const { scene, ghosts, sprite, frame } = await withSprite();
      const ship = scene.add.container(0, 0, [sprite]);
      let seen = [];
      scene.sys.sceneUpdate = () => {
        seen = worldPose(sprite);
        ship.x += 50;
      };
      ghosts.receive('a', STILL);
      frame();
      expect([seen, worldPose(sprite)]).toEqual([near([101, 40, 1]), near([101, 40, 1])]);
    });

    it('stays put in one that is scaled to nothing', async () => {
      const { scene, ghosts, sprite, frame } = await withSprite();
      scene.add.container(0, 0, [sprite]).setScale(0);
      ghosts.receive('a', STILL);
      frame();
      expect([sprite.x, sprite.y]).toEqual([5, 6]);
    });
  });

  describe("the Scene's life", () => {
    it.each([
      ['pause', 'resume'],
      ['sleep', 'wake'],
    ])('holds still in a %s, and is up to date on %s', async (stop, go) => {
      const { scene, ghosts, sprite, frame, time } = await withSprite();
      function drive(snapshots) {
        for (let i = 0; i < snapshots; i++) {
          expect(ghosts.receive('a', { time: time.now, x: time.now / 10, y: 0, velocity: [100, 0] })).toBe('accepted');
          frame(6);
        }
      }
      drive(10);
      const { x } = sprite;
      scene.sys[stop]();
      drive(50);
      expect(sprite.x).toBe(x);
      scene.sys[go]();
      frame();
      expect(sprite.x).toBeCloseTo(time.now / 10, 0);
    });

    it('starts each run empty, with the same plugin, options and listeners', async () => {
      const { game, scene, ghosts, frame, time } = await withSprite();
      const listeners = () => [scene.events.listenerCount('update'), game.events.listenerCount('poststep')];
      const before = listeners();
      for (let run = 0; run < 5; run++) {
        const sprite = scene.add.sprite(0, 0, '__DEFAULT');
        ghosts.bind('a', sprite);
        expect(ghosts.receive('a', { ...STILL, x: run })).toBe('accepted');
        frame();
        expect(sprite.x).toBe(run);
        expect(ghosts.diagnostics('a').age).toBeCloseTo(time.now);
        scene.scene.restart();
        frame();
        expect(scene.ghosts).toBe(ghosts);
        expect(ghosts.ids()).toEqual([]);
      }
      expect(scene.create).toHaveBeenCalledTimes(6);
      expect(listeners()).toEqual(before);
    });

    it('keeps routes that it was given over a restart, and no others', async () => {
      const routes = createRoutes();
      const [given, own] = [await createWorld({ routes }), await createWorld()];
      const before = own.ghosts.routes;
      for (const { scene, frame } of [given, own]) {
        scene.scene.restart();
        frame();
      }
      expect(given.ghosts.routes).toBe(routes);
      expect(own.ghosts.routes).not.toBe(before);
    });

    it.each(['stop', 'remove'])('turns away what a forgotten socket sends after %s', async (verb) => {
      const { game, ghosts, frame } = await withSprite();
      ghosts.receive('a', STILL);
      game.scene[verb]('race');
      frame();
      expect(ghosts.receive('b', STILL)).toBe('late');
      expect(ghosts.ids()).toEqual([]);
    });

    it('leaves no listener on the game when its Scene is removed, though Phaser never calls destroy', async () => {
      const { game, frame } = await createWorld();
      const before = game.events.listenerCount('poststep');
      game.scene.add('menu', {}, true);
      frame();
      expect(game.events.listenerCount('poststep')).toBe(before + 1);
      game.scene.remove('menu');
      expect(game.events.listenerCount('poststep')).toBe(before);
    });

    it('lets go of an object that is destroyed, and keeps its entity', async () => {
      const { ghosts, sprite, frame } = await withSprite();
      sprite.destroy();
      ghosts.receive('a', STILL);
      frame();
      expect([sprite.x, ghosts.ids()]).toEqual([5, ['a']]);
      expect(() => ghosts.bind('a', sprite)).toThrow('one that is not destroyed');
    });

    it('keeps bindings over start, and everything over a start with bad options', async () => {
      const { ghosts, sprite, frame, time } = await withSprite();
      const listeners = countListeners(sprite);
      ghosts.start({ clock: () => time.now }).receive('a', STILL);
      expect(() => ghosts.start({ latncy: 80 })).toThrow('start has no option "latncy"');
      frame();
      expect([sprite.x, countListeners(sprite)]).toEqual([101, listeners]);
    });
  });

  it('draws debug lines while the helper is visible', async () => {
    const { scene, ghosts, frame } = await createWorld({
      course: createCourse([
        [0, 0],
        [70, 30],
      ]),
    });
    const helper = new GhostsHelper(ghosts, ['course']);
    const [lineTo, lineStyle] = [vi.spyOn(helper, 'lineTo'), vi.spyOn(helper, 'lineStyle')];
    scene.cameras.main.setZoom(3);
    frame();
    expect(scene.children.exists(helper)).toBe(true);
    expect([lineTo.mock.calls, lineStyle.mock.calls]).toEqual([[[70, 30]], [[0.5, 0xffffff]]]);
    const { length } = helper.commandBuffer;
    frame();
    expect(helper.commandBuffer).toHaveLength(length);
    helper.setVisible(false);
    frame();
    expect(lineTo).toHaveBeenCalledTimes(2);
  });
});
