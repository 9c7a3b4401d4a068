import {
  CLOSE,
  createRoom,
  type Peer,
  type Room,
  readJoinRequest,
  TICK_MS,
  type TwinSettings,
} from '@ghostline/race-kit/room';
import type { WebSocket } from 'ws';
import type { ServerOptions } from './server.js';

/** A reader this many bytes behind, about half a minute, is cut off. Its car is held for it. */
const MOST_BUFFERED = 1_000_000;
/** The WebSocket protocol's limit on a close reason, in bytes. */
const LONGEST_REASON = 123;
/** WebSocket's own pings and pongs, which the room never sees. Browsers send no pings, and a proxy few. */
const CONTROL_FRAMES_PER_SECOND = 20;
const CONTROL_FRAME_BURST = 200;

/** Steady, and near to the wall clock, so that the shared time goes on across a restart of the server. */
const now = (): number => performance.timeOrigin + performance.now();

function peerOf(socket: WebSocket): Peer {
  return {
    send: (text) => (socket.bufferedAmount > MOST_BUFFERED ? socket.terminate() : socket.send(text)),
    close: (code, reason) => socket.close(code, reason.replace(/[^ -~]/g, '?').slice(0, LONGEST_REASON)),
  };
}

function limitControlFrames(socket: WebSocket): void {
  let [allowance, heardAt] = [CONTROL_FRAME_BURST, now()];
  function count(): void {
    const time = now();
    allowance = Math.min(CONTROL_FRAME_BURST, allowance + ((time - heardAt) * CONTROL_FRAMES_PER_SECOND) / 1000) - 1;
    heardAt = time;
    if (allowance < 0) socket.terminate();
  }
  socket.on('ping', count).on('pong', count);
}

interface OpenRoom {
  readonly room: Room;
  readonly sockets: Set<WebSocket>;
}

/** Puts sockets into rooms, and keeps the rooms' time. */
export class Lobby {
  readonly #rooms = new Map<string, OpenRoom>();
  #dueAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly maxRooms: number,
    private readonly options: Pick<ServerOptions, 'onTick' | 'twin' | 'onDivergence'> = {},
  ) {}

  admit(socket: WebSocket, query: URLSearchParams): void {
    // `ws` closes the socket itself after an error, such as a message over the limit.
    socket.on('error', () => {});
    limitControlFrames(socket);
    const peer = peerOf(socket);
    const { value: request, problem } = readJoinRequest(query);
    if (!request) {
      peer.close(CLOSE.refused, problem);
      return;
    }
    const { room: name } = request;
    if (!this.#rooms.has(name) && this.#rooms.size >= this.maxRooms) {
      peer.close(CLOSE.retry, 'The server has no room free.');
      return;
    }
    const { twin, onDivergence } = this.options;
    const twinSettings: TwinSettings = { twin, onDivergence: (event) => onDivergence?.({ ...event, room: name }) };
    const open = this.#rooms.get(name) ?? { room: createRoom(request.settings, now, twinSettings), sockets: new Set() };
    this.#rooms.set(name, open);
    open.sockets.add(socket);
    this.#within(name, open, () => {
      const events = open.room.join(peer, request);
      socket.on('message', (data, isBinary) => {
        this.#within(name, open, () => events?.message(isBinary ? data : data.toString()));
      });
      socket.on('close', (code) => {
        open.sockets.delete(socket);
        this.#within(name, open, () => events?.closed(code));
      });
    });
    if (!this.#timer) this.#tick();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#rooms.clear();
  }

  /** Runs a room's code, if it is still open. A fault there ends that room alone, and its players come back to a new one. */
  #within(name: string, open: OpenRoom, work: () => void): void {
    if (this.#rooms.get(name) !== open) return;
    try {
      work();
    } catch (error) {
      console.error(`The room "${name}" was closed after a fault:`, error);
      this.#rooms.delete(name);
      for (const socket of open.sockets) socket.close(CLOSE.retry, 'The room met a fault, and starts again.');
    }
  }

  /** Each wait ends on the next tick of the clock, so lateness never adds up. With no rooms, nothing runs. */
  #tick(): void {
    for (const [name, open] of this.#rooms) {
      this.#within(name, open, () => open.room.advance());
      if (open.room.isEmpty) this.#rooms.delete(name);
    }
    const time = now();
    if (this.#timer) this.options.onTick?.(Math.max(0, time - this.#dueAt));
    this.#dueAt = time + TICK_MS - (time % TICK_MS);
    const wait = Math.ceil(this.#dueAt - time);
    this.#timer = this.#rooms.size > 0 ? setTimeout(() => this.#tick(), wait) : undefined;
  }
}
