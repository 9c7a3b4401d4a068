import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from 'socket.io';
import { BLOCKS, HEIGHT, INTERVAL, type Place, type ToClient, type ToServer, villagerAt, WIDTH } from './world.js';

const isUpTo = (value: unknown, most: number): boolean => typeof value === 'number' && value >= 0 && value <= most;

export async function startServer(port: number): Promise<{ port: number; close(): Promise<void> }> {
  const http = createServer();
  const io = new Server<ToServer, ToClient>(http, { maxHttpBufferSize: 1024, serveClient: false });
  await once(http.listen(port, '127.0.0.1'), 'listening');

  io.on('connection', (socket) => {
    socket.on('move', (move) => {
      const { x, y, time } = move ?? {};
      const isSane = isUpTo(x, WIDTH) && isUpTo(y, HEIGHT) && isUpTo(time, Number.MAX_SAFE_INTEGER);
      if (isSane) socket.broadcast.emit('move', socket.id, { x, y, time });
    });

    // The quickest of the last few round trips, because a slow frame in the page delays an answer too.
    let trips: number[] = [];
    const probing = setInterval(() => {
      const sentAt = performance.now();
      socket.timeout(5000).emit('probe', (error) => {
        if (error) return;
        trips = [...trips.slice(-3), performance.now() - sentAt];
        io.emit('delay', socket.id, Math.min(...trips) / 2);
      });
    }, 500);

    socket.on('disconnect', () => {
      clearInterval(probing);
      io.emit('leave', socket.id);
    });
  });

  const sent: Place[] = [];
  const timer = setInterval(() => {
    const time = performance.now();
    for (const index of BLOCKS.keys()) {
      const { x, y } = villagerAt(index, time);
      if (x !== sent[index]?.x || y !== sent[index].y) io.emit('move', `villager-${index}`, { x, y, time });
      sent[index] = { x, y };
    }
  }, INTERVAL);

  return {
    port: (http.address() as AddressInfo).port,
    close(): Promise<void> {
      clearInterval(timer);
      return io.close();
    },
  };
}
