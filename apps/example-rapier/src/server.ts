import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { InputBuffer } from '@ghostline/core';
import { type WebSocket, WebSocketServer } from 'ws';
import {
  createBot,
  type Input,
  Match,
  newBall,
  newCar,
  type Team,
  TICK_LENGTH,
  TICKS_PER_STATE,
  teamOf,
} from './game/index.js';
import type { ToClient } from './messages.js';

const BOT = 'orange-bot';
/** Where each team's cars start, across the pitch. There is room for no more. */
const PLACES = [0, -6, 6];
const STARTS = PLACES.flatMap((z, i) => (['blue', 'orange'] as Team[]).map((team) => ({ id: `${team}-${i + 1}`, z })));

const send = (socket: WebSocket, message: ToClient): void => socket.send(JSON.stringify(message));

function readPing(text: string): unknown {
  try {
    return JSON.parse(text)?.sentAt;
  } catch {
    return undefined;
  }
}

export async function startServer(port: number): Promise<{ port: number; close(): void }> {
  const server = new WebSocketServer({ host: '127.0.0.1', port, maxPayload: 4096 });
  await once(server, 'listening');
  const match = new Match({ ball: newBall() });
  const players = new Map<string, { socket: WebSocket; buffer: InputBuffer<Input> }>();
  const startedAt = performance.now();
  /** The shared clock, on which tick `n` is at `n × TICK_LENGTH`. */
  const now = (): number => performance.now() - startedAt;

  /** The bot plays while someone is here, and nobody is orange. */
  function updateBot(): void {
    const isNeeded = players.size > 0 && [...players.keys()].every((id) => teamOf(id) === 'blue');
    if (!isNeeded) match.leave(BOT);
    else if (!(BOT in match.state().bodies)) {
      const bot = createBot('orange');
      match.addBot(BOT, newCar('orange', 0), (car, { ball }) => bot(car, ball));
    }
  }

  server.on('connection', (socket) => {
    // With no listener, an oversized or malformed frame would end the process.
    socket.on('error', () => socket.terminate());
    const place = STARTS.find(({ id }) => !players.has(id));
    if (!place) return socket.close(1013, 'The match is full.');
    const buffer = match.join(place.id, newCar(teamOf(place.id), place.z));
    players.set(place.id, { socket, buffer });
    updateBot();
    socket.on('message', (data, isBinary) => {
      if (isBinary) return void buffer.receive(data);
      const sentAt = readPing(String(data));
      if (typeof sentAt === 'number') send(socket, { type: 'pong', sentAt, time: now() });
    });
    socket.on('close', () => {
      players.delete(place.id);
      match.leave(place.id);
      updateBot();
    });
  });

  // Timers drift, so the clock says how many ticks are due.
  const timer = setInterval(() => {
    for (const time = now(); (match.tick + 1) * TICK_LENGTH <= time; ) {
      match.step();
      if (match.tick % TICKS_PER_STATE !== 0) continue;
      const state = match.state();
      for (const [player, { socket, buffer }] of players)
        send(socket, { type: 'state', player, ack: buffer.ack, state });
    }
  }, 4);

  return {
    port: (server.address() as AddressInfo).port,
    close(): void {
      clearInterval(timer);
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
}
