import { matchMaker, Protocol } from '@colyseus/core';
import { Client } from '@colyseus/sdk';
import { getTrack, seededRandom } from '@ghostline/race-kit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { errorShare, gather, PATIENCE, serve, updated } from '../../example-kit/test/harness.js';
import { followCars } from '../src/netcode.js';
import { startServer } from '../src/server.js';
import { Pedals, Race, TRACK } from '../src/state.js';

async function join(host, method = 'joinOrCreate') {
  const room = await new Client(`http://${host}`)[method]('race', {}, Race);
  room.reconnection.enabled = false;
  const warnings = [];
  const remotes = followCars(room, { course: getTrack(TRACK).course, onWarning: (text) => warnings.push(text) });
  const input = room.input({ type: Pedals });
  const sending = setInterval(() => room.connection.isOpen && input.send(), 1000 / 60);
  onTestFinished(() => clearInterval(sending));
  await expect.poll(() => remotes.ids(), PATIENCE).toContain(room.sessionId);
  return { room, remotes, input, warnings, hosted: matchMaker.getLocalRoomById(room.roomId) };
}

test('cars are drawn far nearer the simulation than the state is', async () => {
  const { room, remotes, warnings, hosted } = await join((await serve(startServer, 200)).host);
  function frame() {
    remotes.update(performance.now());
    // The simulation is up to a tick old: carry it on to this instant.
    const { clock, state } = hosted;
    const seconds = (clock.elapsedTime + clock.now() - clock.currentTime - state.time) / 1000;
    return [...state.cars].map(([id, { x, z, vx, vz }]) => ({
      truth: { x: x + vx * seconds, z: z + vz * seconds },
      raw: room.state.cars.get(id).toJSON(),
      drawn: { ...remotes.pose(id).position },
    }));
  }
  // The first round trip has yet to be measured.
  await gather(70, frame);
  expect(errorShare(await gather(120, frame))).toBeLessThan(0.5);
  expect(warnings).toEqual([]);
});

test('a player takes over, is put back on the road by a teleport, and leaves; another room sees nothing', async () => {
  const { host } = await serve(startServer, 0);
  const [watcher, player, elsewhere] = [await join(host), await join(host), await join(host, 'create')];
  const id = player.room.sessionId;
  await expect.poll(() => watcher.remotes.ids(), PATIENCE).toContain(id);
  const heard = vi.spyOn(watcher.remotes, 'receive');
  const jumps = () => heard.mock.calls.filter(([car, { teleport }]) => car === id && teleport);

  player.input.data.assign({ throttle: 1, steer: 0.3 });
  await expect.poll(jumps, PATIENCE).not.toEqual([]);
  const [[, { position }]] = jumps();
  expect(getTrack(TRACK).course.project(position).gap).toBeLessThan(getTrack(TRACK).width / 2);

  expect(elsewhere.remotes.ids()).not.toContain(id);
  await player.room.leave();
  await expect.poll(() => updated(watcher.remotes).ids(), PATIENCE).not.toContain(id);
});

test('bad messages harm neither the room nor a car', async () => {
  const { host } = await serve(startServer, 0);
  const [watcher, player] = [await join(host), await join(host)];
  const id = player.room.sessionId;
  player.input.data.assign({ steer: Number.NaN, throttle: 1e30, brake: -Infinity });
  const speed = () => Math.hypot(...['vx', 'vz'].map((key) => watcher.room.state.cars.get(id)?.[key]));
  await expect.poll(() => watcher.hosted.entrants.get(id).bot, PATIENCE).toBeUndefined();
  await expect.poll(speed, PATIENCE).toBeGreaterThan(8);
  expect(speed()).toBeLessThan(60);

  // Colyseus logs each frame that it cannot read.
  for (const level of ['warn', 'error']) vi.spyOn(console, level).mockImplementation(() => {});
  const codes = ['ROOM_INPUT_RELIABLE', 'ROOM_INPUT_UNRELIABLE', 'ROOM_DATA', 'ROOM_DATA_BYTES', 'ROOM_REQUEST'];
  const bodies = [[], [255, 255, 255], [0xcb], [0xdb, 255], [0x80, 1], [0xa9, ...Buffer.from('__proto__')]];
  const random = seededRandom(1);
  const byte = () => Math.floor(256 * random());
  for (let i = 0; i < 200; i++) bodies.push(Array.from({ length: byte() % 12 }, byte));
  for (const code of codes) {
    const { room } = await join(host);
    for (const body of bodies) room.connection.send(Uint8Array.from([Protocol[code], ...body]));
  }
  player.room.connection.send(new Uint8Array(10_000));
  await expect.poll(() => updated(watcher.remotes).ids(), PATIENCE).not.toContain(id);
  const { time } = watcher.room.state;
  await expect.poll(() => watcher.room.state.time, PATIENCE).toBeGreaterThan(time + 300);
  expect(watcher.warnings).toEqual([]);
});
