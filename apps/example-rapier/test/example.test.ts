import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Object3D } from 'three';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { PATIENCE, serve } from '../../example-kit/test/harness.js';
import { connect } from '../src/netcode.js';
import { startServer } from '../src/server.js';

// Node 20 has none of its own.
vi.stubGlobal('WebSocket', WebSocket);
const FRAMES = { ...PATIENCE, interval: 16 };

/** A page with no screen. */
function join(host) {
  const page = { throttle: 0, hasPress: false, objects: new Map(), spawns: [], effects: [], state: undefined };
  const { ghosts, update } = connect(`ws://${host}`, {
    readInput() {
      const fire = page.hasPress;
      page.hasPress = false;
      return { throttle: page.throttle, steer: 0, fire };
    },
    hasUnreadPress: () => page.hasPress,
    onSpawn(id) {
      page.spawns.push(id);
      page.objects.set(id, new Object3D());
      ghosts.bind(id, page.objects.get(id));
    },
    onDespawn: (id) => page.objects.delete(id),
    onEffect: ({ key }) => page.effects.push(key),
    onState: (state) => Object.assign(page, { state }),
    onClose() {},
  });
  const until = (read) =>
    expect.poll(() => {
      update();
      return read();
    }, FRAMES);
  return Object.assign(page, { update, until, ids: () => [...page.objects.keys()].sort() });
}

test('the netcode is under 60 ordinary lines', () => {
  const lines = readFileSync(new URL('../src/netcode.ts', import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');
  expect(lines.length).toBeLessThan(60);
  expect(lines.filter((line) => line.length > 120 || line.includes('biome-ignore'))).toEqual([]);
});

test('the car is drawn ahead of the server, which follows it', async () => {
  const page = join((await serve(startServer, 100)).host);
  await page.until(page.ids).toEqual(['ball', 'blue-1', 'orange-bot']);
  page.throttle = 1;
  const [drawn, served] = [() => page.objects.get('blue-1').position.x, () => page.state.bodies['blue-1'].position.x];
  await page.until(() => drawn() - served()).toBeGreaterThan(1);
  await page.until(served).toBeGreaterThan(-15);
});

test('a shot is drawn in the frame of its key press, even with no tick due', async () => {
  const page = join((await serve(startServer, 50)).host);
  await page.until(page.ids).toContain('blue-1');
  vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  for (let i = 0; i < 20; i++) page.update();
  page.hasPress = true;
  page.update();
  vi.restoreAllMocks();
  expect(page.ids()).toContain('shot-blue-1-1');
  expect(page.effects.filter((key) => key === 'fire blue-1')).toHaveLength(1);
  await page.until(page.ids).not.toContain('shot-blue-1-1');
});

test('a second player replaces the bot until an oversized message removes them, and junk harms nobody', async () => {
  const { host } = await serve(startServer, 0);
  const page = join(host);
  await page.until(page.ids).toContain('orange-bot');
  const socket = new WebSocket(`ws://${host}`);
  await once(socket, 'open');
  for (const junk of ['', '{', 'null', '{"sentAt":{}}', Buffer.from([0xc0, 1, 255])]) socket.send(junk);
  const cars = () => page.ids().filter((id) => /^(blue|orange)/.test(id));
  await page.until(cars).toEqual(['blue-1', 'orange-1']);
  socket.send('x'.repeat(5000));
  await page.until(cars).toEqual(['blue-1', 'orange-bot']);
});
