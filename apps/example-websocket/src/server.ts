import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Place, ToClient } from './messages.js';

/** The shared clock. Unlike `Date.now()`, it does not jump when the system's time is set. */
export const now = (): number => performance.timeOrigin + performance.now();

/** Three bots sail a figure of eight, so that one tab has something to watch. */
export function botAt(bot: number, time: number): Place {
  const phase = time / 1500 + 2 * bot;
  return { x: 480 + 380 * Math.sin(phase), y: 270 + 190 * Math.sin(2 * phase) };
}

const isWithin = (value: unknown, least: number, most: number): value is number =>
  typeof value === 'number' && value >= least && value <= most;

function parse(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

export async function startServer(port: number): Promise<{ port: number; close(): void }> {
  const server = new WebSocketServer({ host: '127.0.0.1', port, maxPayload: 1024 });
  await once(server, 'listening');

  const send = (socket: WebSocket, message: ToClient): void => socket.send(JSON.stringify(message));
  function broadcast(message: ToClient, sender?: WebSocket): void {
    for (const socket of server.clients) if (socket !== sender) send(socket, message);
  }

  server.on('connection', (socket) => {
    const id = randomUUID();
    socket.on('message', (data) => {
      const { type, sentAt, time, x, y } = parse(String(data));
      if (type === 'ping' && typeof sentAt === 'number') send(socket, { type: 'pong', sentAt, time: now() });
      const isSane = isWithin(time, now() - 5000, now() + 1000) && isWithin(x, 0, 960) && isWithin(y, 0, 540);
      if (type === 'move' && isSane) broadcast({ type, id, time, x, y }, socket);
    });
    socket.on('close', () => broadcast({ type: 'leave', id }));
    // With no listener, an oversized or malformed frame would end the process.
    socket.on('error', () => socket.terminate());
  });

  const timer = setInterval(() => {
    const time = now();
    for (const bot of [0, 1, 2]) broadcast({ type: 'move', id: `bot-${bot}`, time, ...botAt(bot, time) });
  }, 100);

  return {
    port: (server.address() as AddressInfo).port,
    close(): void {
      clearInterval(timer);
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
}
