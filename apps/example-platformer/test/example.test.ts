// @vitest-environment jsdom
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadVersions } from '../../../packages/phaser/test/game.js';
import { gather, PATIENCE, serve } from '../../example-kit/test/harness.js';
import { createBots } from '../src/bots.js';
import { liftAt } from '../src/level.js';
import { stateOf } from '../src/messages.js';
import { createRunner, overlaps, step } from '../src/runner.js';
import { createLayer } from '../src/tilemap.js';

// By Node's own loader, as under jsdom Vite would pick the stub that `ws` has for browsers.
const { WebSocket, WebSocketServer } = createRequire(import.meta.url)('ws');
vi.doMock('ws', () => ({ WebSocketServer }));
vi.stubGlobal('WebSocket', WebSocket);
const [{ createWorld }] = await loadVersions();
const { connect } = await import('../src/netcode.js');
const { now, startServer } = await import('../src/server.js');

const EVERYONE = ['bot-0', 'bot-1', 'bot-2', 'lift'];

/** A page with no art: the real Phaser, tilemap and netcode. */
async function join(host) {
  const { scene, ghosts, frame } = await createWorld();
  scene.textures.createCanvas('tiles', 96, 32);
  const objects = new Map();
  const report = connect(`ws://${host}`, {
    ghosts,
    layer: createLayer(scene),
    onSpawn: (id) => ghosts.bind(id, objects.set(id, scene.add.container()).get(id)),
    onDespawn: (id) => objects.delete(id),
  });
  function ids() {
    frame();
    return [...objects.keys()].sort();
  }
  return { ghosts, objects, report, frame, ids, player: () => ids().find((id) => !EVERYONE.includes(id)) };
}

async function openSocket(host) {
  const socket = new WebSocket(`ws://${host}`);
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

const move = (fields) => JSON.stringify({ type: 'move', state: { ...stateOf(createRunner(100), now()), ...fields } });

test.for([0, 2000, 4000, 6000])('bots that start at %d ms go on jumping and riding, clear of the tiles', (start) => {
  const bots = createBots();
  const late = [];
  for (let tick = 0; tick < 60 * 60; tick++) {
    for (const bot of bots) bot.step(1 / 60, liftAt(start + (tick * 1000) / 60));
    if (tick > 30 * 60) late.push(...bots.map(({ runner }, bot) => ({ ...runner, bot })));
  }
  const who = (does) => [...new Set(late.filter(does).map(({ bot }) => bot))].sort();
  expect(who(({ isStanding }) => !isStanding)).toEqual([0, 1, 2]);
  expect(who(({ isRiding, y }) => isRiding && y < 200)).toEqual([0, 1]);
  expect(who((runner) => overlaps(runner))).toEqual([]);
});

test('a runner lands on a lift that rises past its feet in one slow frame', () => {
  const runner = { ...createRunner(820), y: 300 };
  for (const y of [305, 285]) step(runner, { run: 0, jump: false }, 1 / 60, { x: 820, y });
  expect(runner).toMatchObject({ y: 285, isRiding: true });
});

test('another player is drawn on the lift as it moves, with their stamina', async () => {
  const { host } = await serve(startServer, 100);
  const [watcher, player] = [await join(host), await join(host)];
  await expect.poll(player.ids, PATIENCE).toEqual(EVERYONE);
  const { x, y } = player.objects.get('lift');
  const own = { ...createRunner(x + 15), y };
  function frame() {
    player.frame();
    step(own, { run: 0, jump: false }, 1 / 60, player.ghosts.pose('lift').position);
    player.report({ ...own, stamina: 40 });
    const [id, lift] = [watcher.player(), watcher.objects.get('lift')];
    const rider = watcher.objects.get(id);
    return rider
      ? [{ height: lift.y, place: [rider.x - lift.x, rider.y - lift.y], ...watcher.ghosts.pose(id).values }]
      : [];
  }
  step(own, { run: 0, jump: false }, 1 / 60, { x, y });
  const rows = [];
  while (rows.filter(({ height }) => Math.abs(height - rows[0].height) > 30).length < 10) {
    rows.push(...(await gather(10, frame)));
  }
  for (const { place, stamina } of rows) {
    expect([...place, stamina]).toEqual([15, 0, 40].map((value) => expect.closeTo(value, 1)));
  }
});

test.for([
  ['the ground', 100, 480],
  ['a one-way platform', 450, 320],
])('a fall that no snapshot ends is drawn landing on %s', async ([, x, y]) => {
  const { host } = await serve(startServer, 0);
  const watcher = await join(host);
  await expect.poll(watcher.ids, PATIENCE).toEqual(EVERYONE);
  watcher.ghosts.configure({ sendsOnChange: false });
  (await openSocket(host)).send(move({ x, y: y - 20, velocity: { x: 0, y: 400 } }));
  await expect.poll(watcher.player, PATIENCE).toBeDefined();
  const heights = await gather(25, () => [watcher.objects.get(watcher.player()).y]);
  expect(Math.max(...heights)).toBeCloseTo(y, 0);
});

test('bad messages are not passed on, and an oversized one despawns its sender alone', async () => {
  const { host } = await serve(startServer, 0);
  const watcher = await join(host);
  await expect.poll(watcher.ids, PATIENCE).toEqual(EVERYONE);
  const heard = vi.spyOn(watcher.ghosts, 'receive');
  const socket = await openSocket(host);

  for (const text of ['', '{', 'null', '7', '{"type":"move"}', '{"type":"move","state":7}']) socket.send(text);
  const faults = [{ x: '1' }, { y: 1e300 }, { time: 0 }, { velocity: null }, { parent: 'bot-0' }, { values: {} }];
  for (const fields of [...faults, { data: { action: 'fly', facing: 1 } }]) socket.send(move(fields));
  socket.send(move({ x: 77, teleport: true }));
  await expect.poll(watcher.player, PATIENCE).toBeDefined();
  const relayed = heard.mock.calls.filter(([id]) => !EVERYONE.includes(id));
  expect(relayed.map(([, { x, teleport }]) => [x, teleport])).toEqual([[77, undefined]]);

  socket.send('x'.repeat(2000));
  await expect.poll(watcher.ids, PATIENCE).toEqual(EVERYONE);
});
