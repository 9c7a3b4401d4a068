// `bindRoom` on real rooms of the kinds that the example's is not.
import { createServer } from 'node:http';
import { matchMaker, Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { Client } from '@colyseus/sdk';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { createRemotes } from '@ghostline/core';
import { createAdapter } from '@ghostline/core/adapter';
import { bindRoom } from '@ghostline/core/colyseus';
import { expect, test, vi } from 'vitest';
import { errorShare, gather, PATIENCE, serve, updated } from '../../example-kit/test/harness.js';

const Walker = schema({ x: t.float64() }, 'Walker');
const Field = schema({ walkers: t.map(Walker) }, 'Field');

class PlainRoom extends Room {
  state = new Field();
  onCreate({ speed }) {
    for (const id of ['ann', 'bo']) this.state.walkers.set(id, new Walker({ x: 0 }));
    this.speed = speed;
    this.movedAt = performance.now();
  }
  onBeforePatch() {
    for (const [id, walker] of this.state.walkers) walker.x = this.truth(id);
    this.movedAt = performance.now();
  }
  truth(id) {
    return this.state.walkers.get(id).x + (this.speed * (performance.now() - this.movedAt)) / 1000;
  }
}

class TimedRoom extends PlainRoom {
  inputs = this.defineInput(schema({ jump: t.boolean() }, 'Keys'));
}

async function startServer(port) {
  const http = createServer();
  const transport = new WebSocketTransport({ server: http });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define('plain', PlainRoom);
  server.define('timed', TimedRoom);
  await server.listen(port, '127.0.0.1');
  return { port: http.address().port, close: () => server.gracefullyShutdown(false) };
}

/** The client is given no schema, so it has no collection until the first state. */
async function join(name, { latency = 0, speed = 10 } = {}) {
  const { host } = await serve(startServer, latency);
  const room = await new Client(`http://${host}`).create(name, { speed });
  room.reconnection.enabled = false;
  return { room, hosted: matchMaker.getLocalRoomById(room.roomId) };
}

const WALKERS = {
  create: createRemotes,
  collection: (state) => state.walkers,
  snapshot: ({ x }) => ({ position: [x, 0, 0] }),
};

test.for(['plain', 'timed'])(
  "an adapter's ghosts in a %s room, sent no inputs, are drawn in the present",
  async (name) => {
    const { room, hosted } = await join(name, { latency: 200 });
    const warnings = [];
    const engine = { now: () => performance.now(), parentOf: () => null };
    const ghosts = bindRoom(room, {
      ...WALKERS,
      create: (options) => createAdapter(engine, { ...options, onWarning: (text) => warnings.push(text) }).ghosts,
    });
    await expect.poll(() => ghosts.ids(), PATIENCE).toEqual(['ann', 'bo']);
    function frame() {
      ghosts.update();
      const drawn = { ...ghosts.pose('ann').position };
      return [{ drawn, raw: { x: room.state.walkers.get('ann').x }, truth: { x: hosted.truth('ann') } }];
    }
    await gather(100, frame);
    expect(errorShare(await gather(60, frame))).toBeLessThan(0.4);
    expect(warnings).toEqual([]);
  },
);

test("in a timed room, the moment shown is on the room's clock", async () => {
  const { room, hosted } = await join('timed');
  await expect.poll(() => hosted.clock.elapsedTime, PATIENCE).toBeGreaterThan(600);
  const remotes = bindRoom(room, WALKERS);
  await expect.poll(() => remotes.ids(), PATIENCE).toContain('ann');
  remotes.update(room.clock.now());
  expect(remotes.shownTime('ann')).toBeGreaterThanOrEqual(room.clock.lastServerTime() - 100);
  expect(remotes.shownTime('ann')).toBeLessThan(hosted.clock.elapsedTime + 400);
});

test('when a plain room falls silent, its walkers are drawn where they stopped', async () => {
  const { room, hosted } = await join('plain');
  const remotes = bindRoom(room, WALKERS);
  const drawn = () => updated(remotes).pose('ann')?.position.x;
  await expect.poll(drawn, PATIENCE).toBeGreaterThan(8);
  hosted.speed = 0;
  await expect.poll(() => Math.abs(drawn() - hosted.truth('ann')), { timeout: 20_000 }).toBeLessThan(0.01);
  await gather(30, () => [drawn()]);
  expect(drawn()).toBeCloseTo(hosted.truth('ann'), 1);
});

test('a quiet room that is bound late shows its entities at once, but for those left out; they go when they leave', async () => {
  const { room, hosted } = await join('plain', { speed: 0 });
  await expect.poll(() => room.state?.walkers?.size, PATIENCE).toBe(2);
  const snapshot = (walker, id) => (id === 'bo' ? undefined : WALKERS.snapshot(walker));
  const [some, all] = [bindRoom(room, { ...WALKERS, snapshot }), bindRoom(room, WALKERS)];
  expect([some.ids(), all.ids()]).toEqual([['ann'], ['ann', 'bo']]);

  hosted.state.walkers.delete('ann');
  await expect.poll(() => updated(all).ids(), PATIENCE).toEqual(['bo']);
  await room.leave();
  expect(all.ids()).toEqual([]);
});

test('two collections of one room both learn its latency', async () => {
  const { room } = await join('plain', { latency: 100 });
  const latencies = [];
  function create(options) {
    latencies.push(options.latency);
    return createRemotes(options);
  }
  bindRoom(room, { ...WALKERS, create });
  bindRoom(room, { ...WALKERS, create });
  await expect.poll(() => latencies[1](), PATIENCE).toBeGreaterThan(40);
  expect(latencies[0]()).toBe(latencies[1]());
});

test('an aborted signal removes the entities, and later patches bring none back', async () => {
  const { room } = await join('plain');
  const scene = new AbortController();
  const remotes = bindRoom(room, { ...WALKERS, signal: scene.signal });
  await expect.poll(() => remotes.ids(), PATIENCE).toEqual(['ann', 'bo']);
  scene.abort();
  const receive = vi.spyOn(remotes, 'receive');
  const late = bindRoom(room, { ...WALKERS, signal: scene.signal });
  await new Promise((resolve) => room.onStateChange.once(resolve));
  expect([remotes.ids(), late.ids(), receive.mock.calls]).toEqual([[], [], []]);
});

test('a wrong call names its fault', async () => {
  const { room } = await join('plain');
  expect(() => bindRoom(Promise.resolve(room), WALKERS)).toThrow(/room to bind must be a joined room.*await it/);
  await expect.poll(() => room.state?.walkers?.size, PATIENCE).toBe(2);
  for (const collection of [({ walkers }) => [...walkers.values()], () => ({ ann: {} })]) {
    expect(() => bindRoom(room, { ...WALKERS, collection })).toThrow(/"collection" returns must be a MapSchema/);
  }
  expect(() => bindRoom(room, { ...WALKERS, collection: 'walkers' })).toThrow(/"collection".*must be a function/);
  expect(() => bindRoom(room, { ...WALKERS, snapshot: undefined })).toThrow(/"snapshot".*must be a function/);
  expect(() => bindRoom(room, { ...WALKERS, create() {} })).toThrow(/what "create" returns must be remotes/);
});
