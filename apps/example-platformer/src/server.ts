import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { createBots } from './bots.js';
import { liftAt, WIDTH } from './level.js';
import { ACTIONS, type State, stateOf, type ToClient } from './messages.js';

const TICK = 1000 / 60;
const TICKS_PER_SNAPSHOT = 3;

/** The shared clock. Unlike `Date.now()`, it does not jump when the system's time is set. */
export const now = (): number => performance.timeOrigin + performance.now();

const isWithin = (value: unknown, least: number, most: number): value is number =>
  typeof value === 'number' && value >= least && value <= most;

function parse(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** A copy with only the fields that a player may send, or undefined if any is wrong. */
function readState(given: unknown): State | undefined {
  const { time, x, y, velocity, parent, values, data } = (given ?? {}) as State;
  if (!velocity || !values || !data) return undefined;
  const isSane =
    isWithin(time, now() - 5000, now() + 1000) &&
    [x, y, velocity.x, velocity.y].every((value) => isWithin(value, -2 * WIDTH, 2 * WIDTH)) &&
    (parent === undefined || parent === 'lift') &&
    isWithin(values.stamina, 0, 100) &&
    ACTIONS.includes(data.action) &&
    isWithin(data.facing, -1, 1);
  if (!isSane) return undefined;
  const look = { action: data.action, facing: data.facing };
  return {
    time,
    x,
    y,
    velocity: { x: velocity.x, y: velocity.y },
    parent,
    values: { stamina: values.stamina },
    data: look,
  };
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
    let lastTime = now();
    socket.on('message', (data) => {
      const { type, sentAt, state: given } = parse(String(data));
      if (type === 'ping' && typeof sentAt === 'number') send(socket, { type: 'pong', sentAt, time: now() });
      const state = type === 'move' && readState(given);
      if (!state) return;
      lastTime = Math.max(lastTime, state.time);
      broadcast({ type: 'move', id, state }, socket);
    });
    socket.on('close', () => broadcast({ type: 'leave', id, time: lastTime }));
    // With no listener, an oversized or malformed frame would end the process.
    socket.on('error', () => socket.terminate());
  });

  const bots = createBots();
  let tick = Math.floor(now() / TICK);
  const timer = setInterval(() => {
    while ((tick + 1) * TICK <= now()) {
      const time = ++tick * TICK;
      const lift = liftAt(time);
      for (const bot of bots) bot.step(TICK / 1000, lift);
      if (tick % TICKS_PER_SNAPSHOT) continue;
      broadcast({ type: 'move', id: 'lift', state: { time, ...lift } });
      for (const [i, bot] of bots.entries())
        broadcast({ type: 'move', id: `bot-${i}`, state: stateOf(bot.runner, time) });
    }
  }, TICK / 2);

  return {
    port: (server.address() as AddressInfo).port,
    close(): void {
      clearInterval(timer);
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
}
