import { setImmediate } from 'node:timers/promises';
import { createRoom } from '@ghostline/race-kit/room';
import { expect, it, onTestFinished, vi } from 'vitest';
import { connect, join, serve, until } from './sockets.js';

vi.mock('@ghostline/race-kit/room', { spy: true });

it('inputs that came while the server was stuck are not missed', async () => {
  const player = await join(await serve(), 'bots=0');
  const states = [];
  player.socket.on('message', (data) => JSON.parse(data).own && states.push(JSON.parse(data)));
  // After this phase of Node's loop, the timers run before the sockets are read.
  await setImmediate();
  const stuckAt = ((performance.timeOrigin + performance.now()) * 60) / 1000;
  player.send({ type: 'inputs', from: player.state.own.received + 1, inputs: 'Vu'.repeat(600) });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  const { tick, own } = await until(() => states.find((state) => state.tick > stuckAt + 12));
  expect(own.tick).toBe(tick);
});

it('an overloaded server keeps its players and seats their friends, but opens no room until it recovers', async () => {
  const realNow = performance.now.bind(performance);
  let [spent, cost, slowWakes] = [0, 250, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => realNow() + spent);
  onTestFinished(() => clock.mockRestore());
  const server = await serve({ onTick: (lateness) => (slowWakes = lateness > 200 ? slowWakes + 1 : 0) });
  const player = await join(server, 'bots=0');
  player.socket.on('message', (data) => JSON.parse(data).own && player.ping());
  const room = createRoom.mock.results.at(-1).value;
  const { advance } = room;
  room.advance = (time) => {
    advance(time);
    spent += cost;
  };

  await until(() => slowWakes >= 10);
  const stranger = connect(server, 'room=another');
  expect(await until(() => stranger.closed)).toEqual({ code: 4001, reason: 'The server has no room free.' });
  await join(server);
  cost = 0;
  await until(() => slowWakes === 0);
  await join(server, 'room=another');
  expect(player.closed).toBeUndefined();
});

it("a slow room does not keep Node's loop, and so new connections, waiting for all the others", async () => {
  const server = await serve();
  await join(server, 'room=slow');
  const slow = createRoom.mock.results.at(-1).value;
  await join(server, 'room=next');
  const next = createRoom.mock.results.at(-1).value;
  const events = [];
  slow.advance = () => {
    void setImmediate().then(() => events.push('turn'));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    events.push('slow');
  };
  next.advance = () => events.push('next');
  await until(() => events.length >= 15);
  expect(events.join()).toContain('slow,turn,next');
});
