import { once } from 'node:events';
import { connect as connectTcp } from 'node:net';
import { createRoom } from '@ghostline/race-kit/room';
import { expect, it, onTestFinished, vi } from 'vitest';
import { carOf, join, serve, until } from './sockets.js';

vi.mock('@ghostline/race-kit/room', async (original) => {
  const real = await original();
  return { ...real, createRoom: vi.fn(real.createRoom) };
});

const FULL_THROTTLE = 'Vu';

async function pair(query = 'bots=0') {
  const server = await serve();
  return { server, other: await join(server, query), player: await join(server) };
}

/** Opens a WebSocket by hand, so that it can break the protocol. */
async function openRaw({ port }) {
  const socket = connectTcp({ port, host: '127.0.0.1', allowHalfOpen: true }).on('error', () => {});
  onTestFinished(() => void socket.destroy());
  const key = `Sec-WebSocket-Key: ${Buffer.alloc(16).toString('base64')}\r\nSec-WebSocket-Version: 13`;
  socket.write(
    `GET /socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n${key}\r\n\r\n`,
  );
  expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 101/);
  return socket.resume();
}

it('a flood of messages costs its sender the car, and the race goes on', async () => {
  const { other, player } = await pair();
  while (!player.closed) {
    for (let i = 0; i < 2000; i++) player.ping();
    await other.nextState();
  }
  expect(player.closed).toEqual({ code: 4000, reason: 'Too many messages.' });
  await until(() => !carOf(player, other));
});

it('a message of 2,048 bytes is answered, and one more byte closes that socket alone', async () => {
  const { other, player } = await pair();
  const ping = JSON.stringify({ type: 'ping', sent: 7 });
  player.socket.send(ping.padEnd(2048));
  await until(() => player.pong?.sent === 7);
  player.socket.send(ping.padEnd(2049));
  expect((await until(() => player.closed)).code).toBe(1009);
  await other.nextState();
});

it.each(['ping', 'pong'])("a few of WebSocket's own %ss pass, and a flood is cut off", async (frame) => {
  const { other, player } = await pair();
  for (let i = 0; i < 3; i++) player.socket[frame]();
  player.ping(7);
  await until(() => player.pong?.sent === 7);
  for (let i = 0; i < 5000; i++) player.socket[frame]();
  expect((await until(() => player.closed)).code).toBe(1006);
  await other.nextState();
});

it('a slow reader is cut off, and its car is held for it', async () => {
  const realNow = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => realNow() + skipped);
  onTestFinished(() => clock.mockRestore());
  const { server, other, player } = await pair('bots=8&laps=20');
  // The other's last state may be from before the player joined.
  await until(() => carOf(player, other));
  player.socket.pause();
  // The system's own buffers take minutes of racing to fill, so time skips ahead. The reader keeps talking.
  while (carOf(player, other).connected) {
    expect(skipped).toBeLessThan(3_600_000);
    skipped += 1000;
    for (let i = 0; i < 50; i++) player.ping(i);
    await other.nextState();
  }
  player.socket.resume();
  expect((await until(() => player.closed)).code).toBe(1006);
  const back = await join(server, `resume=${player.welcome.token}`);
  expect([back.welcome.id, other.closed]).toEqual([player.welcome.id, undefined]);
});

it.each([
  ['a reserved opcode', [0x83, 0x80, 0, 0, 0, 0]],
  ['an unmasked frame', [0x81, 0x01, 0x41]],
  ['text that is not UTF-8', [0x81, 0x82, 0, 0, 0, 0, 0xc3, 0x28]],
  ['a frame that claims a terabyte', [0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]],
  [
    'small fragments of an oversized message',
    Array.from({ length: 30 }, (_, i) => [i ? 0 : 1, 0xe4, ...Array(104).fill(0)]).flat(),
  ],
])('%s ends that connection alone', async (_, bytes) => {
  const server = await serve();
  const other = await join(server);
  const socket = await openRaw(server);
  socket.write(Buffer.from(bytes));
  await once(socket, 'end');
  await other.nextState();
});

it('one who is sent away and will not go is cut off', async () => {
  const socket = await openRaw(await serve());
  const notJson = Buffer.from([0x81, 0x81, 0, 0, 0, 0, 0x41]);
  await until(() => {
    socket.write(notJson);
    return socket.destroyed;
  });
  expect(socket.errored.code).toMatch(/EPIPE|ECONNRESET/);
});

it('resets before, during and after the handshake leave the race running', async () => {
  const server = await serve();
  const other = await join(server, 'bots=0');
  for (const sent of ['', 'GET /socket HTTP/1.1\r\nUpgrade: webs', '\0\xff\r\n\r\n']) {
    const socket = connectTcp(server.port, '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    socket.write(sent, () => socket.resetAndDestroy());
  }
  const socket = await openRaw(server);
  socket.write(Buffer.from([0x81, 0xe4, 0, 0]), () => socket.resetAndDestroy());
  await until(() => other.state.cars.some(({ connected }) => !connected));
  expect(carOf(other, other).connected).toBe(true);
});

it("a player's inputs drive their own car, and no other", async () => {
  const { other, player } = await pair('bots=0&countdown=1');
  const { x, z } = carOf(other, other);
  const drive = (who, input) =>
    who.send({ type: 'inputs', from: who.state.own.received + 1, inputs: input.repeat(60) });
  while (Math.hypot(player.state.own.racer.vx, player.state.own.racer.vz) < 2) {
    drive(player, FULL_THROTTLE);
    drive(other, 'V0');
    await player.nextState();
  }
  expect(carOf(other, player)).toMatchObject({ x, z });
});

it.each([
  ['inputs for another car', ({ welcome }) => ({ type: 'inputs', from: 1, inputs: FULL_THROTTLE, id: welcome.id })],
  ['a state', ({ state }) => ({ type: 'state', own: state.own })],
])('a player who sends %s is refused', async (_, forge) => {
  const { other, player } = await pair();
  player.send(forge(other));
  expect(await until(() => player.closed)).toMatchObject({ code: 4000, reason: expect.stringMatching(/^Bad message/) });
  await other.nextState();
});

it("a car's id does not take it over, and its token is told to its player alone", async () => {
  const { server, other, player } = await pair();
  const thief = await join(server, `resume=${other.welcome.id}`);
  expect(thief.welcome.id).not.toBe(other.welcome.id);
  expect(JSON.stringify([player.state, player.truth])).not.toContain(other.welcome.token);
  await other.nextState();
});

it('a name reaches the others as the text it was, less control characters', async () => {
  const server = await serve();
  const other = await join(server);
  const player = await join(server, new URLSearchParams({ name: '<b>"\\&\u202e\0</b>' }));
  expect((await until(() => carOf(player, other))).name).toBe('<b>"\\&</b>');
});

it('a fault in one room closes that room alone, and it can open again', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const server = await serve();
  const other = await join(server, 'room=sound');
  const player = await join(server, 'room=faulty');
  createRoom.mock.results.at(-1).value.advance = () => {
    throw new Error('Broken');
  };
  expect((await until(() => player.closed)).code).toBe(4001);
  expect(logged.mock.calls).toEqual([[expect.stringContaining('"faulty"'), new Error('Broken')]]);
  await Promise.all([other.nextState(), join(server, 'room=faulty')]);
});

it('closes although a player never answers and a request is half sent', async () => {
  const server = await serve();
  const deaf = await openRaw(server);
  const half = connectTcp(server.port, '127.0.0.1').on('error', () => {});
  half.resume().write('GET / HTTP/1.1\r\n');
  await once(half, 'connect');
  await server.close();
  await until(() => deaf.readableEnded && half.destroyed);
});
