// One of several server processes that share their rooms through Redis.
import { parseArgs } from 'node:util';
import type { IRoomCache } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis } from 'ioredis';
import { startServer } from './server.js';

/** @colyseus/core 0.18.17 needs this method to list a stalled process's rooms again, and the driver 0.18.3 lacks it. */
class Driver extends RedisDriver {
  async findByIds(roomIds: string[]): Promise<Map<string, IRoomCache>> {
    const rooms = await this.query({});
    return new Map(rooms.filter(({ roomId }) => roomIds.includes(roomId)).map((room) => [room.roomId, room]));
  }
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const { values } = parseArgs({
  options: { port: { type: 'string', default: '2567' }, redis: { type: 'string', default: 'redis://127.0.0.1:6379' } },
});
const port = Number(values.port);
if (!Number.isInteger(port) || port < 1 || port > 65_535) fail(`--port must be from 1 to 65535, but is ${values.port}`);

// Colyseus would try again and again, without saying that it is Redis that it lacks.
const probe = new Redis(values.redis).on('error', ({ message }) => fail(`Redis does not answer: ${message}`));
await probe.ping();
await probe.quit();

await startServer(port, {
  presence: new RedisPresence(values.redis),
  driver: new Driver(values.redis),
  publicAddress: `127.0.0.1:${port}`,
  // On Ctrl+C it takes its rooms off the shared list.
  gracefullyShutdown: true,
});
console.log(`Process ${process.pid} serves races at http://127.0.0.1:${port}`);
