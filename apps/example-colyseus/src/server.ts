import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server, type ServerOptions } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { RaceRoom } from './room.js';

export async function startServer(
  port: number,
  options: ServerOptions = {},
): Promise<{ port: number; close(): Promise<void> }> {
  const http = createServer();
  const transport = new WebSocketTransport({ server: http });
  // The process's signals belong to whoever starts this server.
  const server = new Server({ transport, greet: false, gracefullyShutdown: false, ...options });
  server.define('race', RaceRoom);
  await server.listen(port, '127.0.0.1');
  return { port: (http.address() as AddressInfo).port, close: () => server.gracefullyShutdown(false) };
}
