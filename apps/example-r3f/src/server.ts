import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

export type Position = [x: number, y: number, z: number];
export type Message =
  { type: 'pong'; sentAt: number; time: number } | { type: 'world'; time: number; gliders: Record<string, Position> };

export const now = (): number => performance.timeOrigin + performance.now();

/** Every glider flies one trefoil knot, each from its own point of it. */
export function gliderAt(id: number, time: number): Position {
  const phase = time / 2000 + 2.4 * id;
  const radius = 6 + 2.5 * Math.cos(3 * phase);
  return [radius * Math.cos(2 * phase), 3 + 1.5 * Math.sin(3 * phase), radius * Math.sin(2 * phase)];
}

export async function startServer(port: number): Promise<{ port: number; close(): void }> {
  const server = new WebSocketServer({ host: '127.0.0.1', port, maxPayload: 64 });
  await once(server, 'listening');
  const ids = new Set([0, 1]);
  let nextId = ids.size;

  server.on('connection', (socket) => {
    const id = nextId++;
    ids.add(id);
    socket.on('close', () => ids.delete(id));
    socket.on('error', () => socket.terminate());
    // A client sends nothing but pings, and a ping is its own time.
    socket.on('message', (data) => {
      const sentAt = Number(String(data));
      if (sentAt > 0) socket.send(JSON.stringify({ type: 'pong', sentAt, time: now() } satisfies Message));
    });
  });

  const timer = setInterval(() => {
    const time = now();
    const gliders = Object.fromEntries([...ids].map((id) => [id, gliderAt(id, time)]));
    const text = JSON.stringify({ type: 'world', time, gliders } satisfies Message);
    for (const socket of server.clients) socket.send(text);
  }, 100);

  function close(): void {
    clearInterval(timer);
    server.close();
    for (const socket of server.clients) socket.terminate();
  }
  return { port: (server.address() as AddressInfo).port, close };
}
