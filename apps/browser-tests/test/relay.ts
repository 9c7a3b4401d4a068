import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Relay {
  /** The server's address by way of the relay. */
  url: string;
  /** Breaks every connection, and keeps new ones waiting. */
  cut(): void;
  mend(): void;
}

/** Stands between the pages and the server, on loopback, until the test ends. */
export async function startRelay(serverUrl: string): Promise<Relay> {
  const { hostname, port } = new URL(serverUrl);
  const sockets = new Set<Socket>();
  let waiting: Socket[] | undefined;

  function track(socket: Socket): Socket {
    sockets.add(socket);
    return socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
  }

  function forward(near: Socket): void {
    if (!near.destroyed) near.pipe(track(connect({ host: hostname, port: Number(port), noDelay: true }))).pipe(near);
  }

  function cut(): void {
    waiting = [];
    for (const socket of sockets) socket.destroy();
  }

  const relay = createServer({ noDelay: true }, (near) => {
    track(near);
    if (waiting) waiting.push(near);
    else forward(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    cut();
    relay.close();
  });
  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}/`,
    cut,
    mend(): void {
      waiting?.forEach(forward);
      waiting = undefined;
    },
  };
}
