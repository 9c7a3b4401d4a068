import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface SlowLink {
  /** Connect here, on 127.0.0.1, instead of to the server. */
  readonly port: number;
  /** The delay each way, in ms, give or take a tenth. Change it at any time. */
  latency: number;
  /** Drops every connection, and goes on listening. */
  cut(): void;
  close(): void;
}

/** A TCP relay that delays all traffic to and from a port on loopback, whatever its protocol. */
export async function slowLink(serverPort: number, latency: number): Promise<SlowLink> {
  const sockets = new Set<Socket>();

  function carry(from: Socket, to: Socket): void {
    let queue: Promise<unknown> = Promise.resolve();
    // Each chunk waits for its own delay and for the chunk before it, so jitter cannot change the order.
    function later(deliver: () => void): void {
      queue = Promise.all([queue, sleep(link.latency * (0.9 + 0.2 * Math.random()))]).then(deliver);
    }
    sockets.add(from.setNoDelay());
    from.on('data', (chunk) => later(() => to.writable && to.write(chunk)));
    from.on('error', () => from.destroy());
    from.on('close', () => {
      sockets.delete(from);
      later(() => to.end());
    });
  }

  const relay = createServer((client) => {
    const server = connect(serverPort, '127.0.0.1');
    carry(client, server);
    carry(server, client);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  const link: SlowLink = {
    port: (relay.address() as AddressInfo).port,
    latency,
    cut(): void {
      for (const socket of sockets) socket.destroy();
    },
    close(): void {
      relay.close();
      link.cut();
    },
  };
  return link;
}
