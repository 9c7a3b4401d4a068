import { once } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '../src/server.js';

export const until = (check) => vi.waitUntil(check, { timeout: 100_000, interval: 5 });

export async function serve(options = {}) {
  const server = await startServer({ port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

export const socketUrl = ({ port }, query = '') => `ws://127.0.0.1:${port}/socket?${query}`;

/** A bare socket. It keeps the newest message of each type, and how it was closed. */
export function connect(server, query = '') {
  const socket = new WebSocket(socketUrl(server, query));
  const player = { socket, send: (message) => socket.send(JSON.stringify(message)), ping, nextState };
  socket.on('error', () => {});
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    player[message.type] = message;
  });
  socket.on('close', (code, reason) => Object.assign(player, { closed: { code, reason: String(reason) } }));
  onTestFinished(() => socket.terminate());

  function ping(sent = 0) {
    player.send({ type: 'ping', sent });
  }

  /** Pings first, so that a long test is not taken for silence. */
  function nextState() {
    const { state } = player;
    ping();
    return until(() => player.state !== state && player.state);
  }
  return player;
}

export async function join(server, query = '') {
  const player = connect(server, query);
  await once(player.socket, 'open');
  await until(() => player.state);
  return player;
}

/** One player's car, as another last heard of it. */
export const carOf = (player, seenBy) => seenBy.state.cars.find(({ id }) => id === player.welcome.id);
