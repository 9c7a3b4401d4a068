import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { CLOSE, LONGEST_MESSAGE } from '@ghostline/race-kit/room';
import { WebSocketServer } from 'ws';
import { Lobby } from './lobby.js';
import type { ServerOptions } from './options.js';
import { isAllowedOrigin, isLoopback } from './origin.js';
import { SITES, serveSites } from './sites.js';

export type { ServerOptions };

export interface RaceServer {
  /** The landing page, with a slash at the end. */
  readonly url: string;
  readonly port: number;
  /** Tells every player, and resolves when the port is free. */
  close(): Promise<void>;
}

/** Players' sockets and page loads together, for each room that is allowed. */
const CONNECTIONS_PER_ROOM = 100;
/** How long a player has to answer the closing handshake, in ms. */
const CLOSING_TIME = 1000;
/** The same for one who is sent away, and who can go on flooding until then. A slow link needs it to hear why. */
const LEAVING_TIME = 5000;

function rejectUpgrade(socket: Duplex, status: number): void {
  socket.on('error', () => {});
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
}

function urlOf({ address, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}/`;
  return `http://${address.includes(':') ? `[${address}]` : address}:${port}/`;
}

/** Serves the pages, and the race's socket at `/socket`, on one port. */
export async function startServer(options: ServerOptions = {}): Promise<RaceServer> {
  const { port = 8080, host = '127.0.0.1', allowOrigins = [], maxRooms = 32, sites = SITES } = options;
  const lobby = new Lobby(maxRooms, options);
  // Apart, as @types/ws does not know `closeTimeout` yet.
  const limits = { maxPayload: LONGEST_MESSAGE, closeTimeout: LEAVING_TIME };
  const sockets = new WebSocketServer({ noServer: true, ...limits });
  const http = createServer(serveSites(sites));
  http.maxConnections = maxRooms * CONNECTIONS_PER_ROOM;
  await once(http.listen(port, host), 'listening');
  const address = http.address() as AddressInfo;

  http.on('upgrade', (request, socket, head) => {
    const url = request.url ?? '';
    const [path] = url.split('?', 1);
    const query = new URLSearchParams(url.slice(path.length));
    if (path !== '/socket') rejectUpgrade(socket, 404);
    else if (!isAllowedOrigin(request.headers, allowOrigins, isLoopback(address.address))) rejectUpgrade(socket, 403);
    else sockets.handleUpgrade(request, socket, head, (opened) => lobby.admit(opened, socket, query));
  });

  async function shutDown(): Promise<void> {
    lobby.close();
    sockets.close();
    for (const socket of sockets.clients) socket.close(CLOSE.goingAway, 'The server has stopped.');
    const impatience = setTimeout(() => {
      for (const socket of sockets.clients) socket.terminate();
    }, CLOSING_TIME);
    http.close().closeAllConnections();
    await once(http, 'close');
    clearTimeout(impatience);
  }

  let closing: Promise<void> | undefined;
  return { url: urlOf(address), port: address.port, close: () => (closing ??= shutDown()) };
}
