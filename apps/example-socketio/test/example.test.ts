// @vitest-environment jsdom
import { io } from 'socket.io-client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadVersions } from '../../../packages/phaser/test/game.js';
import { errorShare, gather, PATIENCE, serve } from '../../example-kit/test/harness.js';
import { startServer } from '../src/server.js';
import { villagerAt } from '../src/world.js';

const [{ Phaser }] = await loadVersions();
vi.resetModules();
vi.doMock('phaser', () => ({ ...Phaser }));
const { GhostsPlugin } = await import('@ghostline/phaser');
const { Village } = await import('../src/village.js');

function socketTo(host, autoConnect = true) {
  const socket = io(`http://${host}`, { transports: ['websocket'], forceNew: true, autoConnect });
  onTestFinished(() => void socket.close());
  return socket;
}

/** The example's Scene, running in a headless Phaser. */
async function play(host) {
  const scene = new Village(socketTo(host, false));
  const game = new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    scene,
    plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] },
  });
  onTestFinished(() => {
    game.scene.stop(scene);
    game.loop.stop();
  });
  const villagers = () => [...scene.others.keys()].filter((id) => id.startsWith('villager-'));
  await expect.poll(villagers, PATIENCE).toHaveLength(3);
  return scene;
}

const placeOf = ({ x, y }) => ({ x, y });

test('villagers are drawn nearer the truth than their snapshots, with no velocity and no shared clock', async () => {
  const scene = await play((await serve(startServer, 200)).host);
  await expect.poll(() => scene.delays.size, PATIENCE).toBe(1);
  function frame() {
    scene.ghosts.update();
    return [0, 1, 2].map((index) => {
      const { walker, ring } = scene.others.get(`villager-${index}`);
      return { drawn: placeOf(walker), raw: placeOf(ring), truth: villagerAt(index, performance.now()) };
    });
  }
  await gather(30, frame);
  expect(errorShare(await gather(200, frame))).toBeLessThan(0.8);
});

test('a player who stops is drawn exactly there, even by one who reconnects', async () => {
  const { host, link } = await serve(startServer, 50);
  const [player, watcher] = [await play(host), await play(host)];
  const start = player.own.x;
  player.keys.left.isDown = true;
  await expect.poll(() => player.own.x, PATIENCE).toBeLessThan(start - 60);
  player.keys.left.isDown = false;
  function miss() {
    const { walker } = watcher.others.get(player.socket.id);
    return Math.hypot(walker.x - player.own.x, walker.y - player.own.y);
  }
  await expect.poll(miss, PATIENCE).toBeLessThan(0.01);

  link.cut();
  await expect.poll(() => watcher.socket.connected || player.socket.connected, PATIENCE).toBe(false);
  await expect.poll(miss, PATIENCE).toBeLessThan(0.01);
  await expect.poll(() => watcher.ghosts.ids(), PATIENCE).toHaveLength(4);
  expect(watcher.others.size).toBe(4);
});

test('bad messages are not passed on, and an oversized one removes its sender alone', async () => {
  const { host } = await serve(startServer, 0);
  const watcher = await play(host);
  const heard = [];
  watcher.socket.on('move', (id, place) => id.startsWith('villager-') || heard.push(place));
  const socket = socketTo(host);

  socket.emit('move');
  for (const place of [null, 7, 'x', [], { x: 1, y: 1 }]) socket.emit('move', place);
  for (const x of ['1', null, -1, 1e300]) socket.emit('move', { x, y: 1, time: 1 });
  socket.emit('unknown', {});
  socket.emit('move', { x: 3, y: 2, time: 1, extra: true });
  await expect.poll(() => heard, PATIENCE).toEqual([{ x: 3, y: 2, time: 1 }]);
  expect(watcher.ghosts.ids()).toContain(socket.id);

  socket.emit('move', 'x'.repeat(2000));
  await expect.poll(() => watcher.ghosts.ids(), PATIENCE).toHaveLength(3);
  expect(watcher.socket.connected).toBe(true);
});
