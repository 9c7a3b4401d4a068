import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { errorShare, gather, PATIENCE, serve } from '../../example-kit/test/harness.js';
import { connect } from '../src/netcode.js';
import { botAt, now, startServer } from '../src/server.js';

// Node 20 has none of its own.
vi.stubGlobal('WebSocket', WebSocket);

const circling = (time) => ({ x: 480 + 200 * Math.cos(time / 1000), y: 270 + 200 * Math.sin(time / 1000) });

test('bots and another player are drawn far nearer the truth than their snapshots', async () => {
  const { host } = await serve(startServer, 150);
  const [watcher, player] = [connect(`ws://${host}`), connect(`ws://${host}`)];
  function frame() {
    player.update(circling(now()));
    watcher.update({ x: 0, y: 0 });
    return [...watcher.latest].map(([id, raw]) => {
      const bot = id.split('bot-')[1];
      const truth = bot ? botAt(Number(bot), now()) : circling(now());
      return { bot, raw, truth, drawn: { ...watcher.remotes.pose(id).position } };
    });
  }
  await expect.poll(frame, PATIENCE).toHaveLength(4);
  await gather(50, frame);
  const rows = await gather(120, frame);
  expect(errorShare(rows.filter(({ bot }) => bot))).toBeLessThan(0.5);
  expect(errorShare(rows.filter(({ bot }) => !bot))).toBeLessThan(0.5);
});

test('bad messages are not passed on, and an oversized one removes its sender alone', async () => {
  const { host } = await serve(startServer, 0);
  const watcher = connect(`ws://${host}`);
  await expect.poll(() => watcher.remotes.ids(), PATIENCE).toHaveLength(3);
  const heard = vi.spyOn(watcher.remotes, 'receive');
  const socket = new WebSocket(`ws://${host}`);
  await once(socket, 'open');
  const move = (fields) => JSON.stringify({ type: 'move', time: now(), x: 1, y: 2, ...fields });

  for (const text of ['', '{', 'null', '7', '[]', Buffer.from([255, 0])]) socket.send(text);
  for (const fields of [{ x: '1' }, { x: null }, { y: 1e300 }, { time: 0 }, { time: 1e15 }]) socket.send(move(fields));
  socket.send(move({ id: 'bot-0', x: 3 }));
  await expect.poll(() => watcher.remotes.ids(), PATIENCE).toHaveLength(4);
  const relayed = heard.mock.calls.filter(([id]) => !id.startsWith('bot-'));
  expect(relayed.map(([, { position }]) => position)).toEqual([{ x: 3, y: 2 }]);

  socket.send('x'.repeat(2000));
  await expect.poll(() => watcher.remotes.ids(), PATIENCE).toEqual(['bot-0', 'bot-1', 'bot-2']);
});
