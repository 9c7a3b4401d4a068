import type { Duplex } from 'node:stream';
import { setImmediate as readSockets } from 'node:timers/promises';
import {
  CLOSE,
  createRoom,
  type Room,
  type RoomOptions,
  type RoomSettings,
  readJoinRequest,
  TICK_MS,
} from '@ghostline/race-kit/room';
import type { WebSocket } from 'ws';
import type { ServerOptions } from './options.js';
import { peerOf } from './peer.js';

/** A server whose last `LATE_WAKES` all ended over `LATE_MS` late is overloaded, and opens no more rooms. */
const LATE_MS = 200;
const LATE_WAKES = 10;
/**
 * The rooms make way for the sockets after this many ms. Node accepts one connection a turn, so too long locks players
 * out; too short, and messages are read one by one, which costs more.
 */
const SLICE_MS = 25;

/** Steady, and near to the wall clock, so that the shared time goes on across a restart of the server. */
const now = (): number => performance.timeOrigin + performance.now();

interface OpenRoom {
  readonly room: Room;
  readonly sockets: Set<WebSocket>;
}

/** Puts sockets into rooms, and keeps the rooms' time. */
export class Lobby {
  readonly #rooms = new Map<string, OpenRoom>();
  #opened = 0;
  #lateWakes = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly maxRooms: number,
    private readonly options: Pick<ServerOptions, 'onTick' | 'twin' | 'onDivergence'> = {},
  ) {}

  admit(socket: WebSocket, wire: Duplex, query: URLSearchParams): void {
    const peer = peerOf(socket, wire);
    const { value: request, problem } = readJoinRequest(query);
    if (!request) {
      peer.close(CLOSE.refused, problem);
      return;
    }
    const { room: name } = request;
    if (this.#rooms.get(name)?.room.isAbandoned(request)) this.#rooms.delete(name);
    if (!this.#rooms.has(name) && (this.#rooms.size >= this.maxRooms || this.#lateWakes >= LATE_WAKES)) {
      peer.close(CLOSE.retry, 'The server has no room free.');
      return;
    }
    const open = this.#rooms.get(name) ?? this.#open(name, request.settings);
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
    if (!this.#timer) this.#wait();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#rooms.clear();
  }

  #open(name: string, settings: RoomSettings): OpenRoom {
    const options: RoomOptions = {
      twin: this.options.twin,
      onDivergence: (event) => this.options.onDivergence?.({ ...event, room: name }),
      stagger: this.#opened++,
    };
    const open = { room: createRoom(settings, now, options), sockets: new Set<WebSocket>() };
    this.#rooms.set(name, open);
    return open;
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

  /** Each wait ends on the next tick of the clock, so lateness never adds up. */
  #wait(): void {
    const time = now();
    const dueAt = time + TICK_MS - (time % TICK_MS);
    this.#timer = setTimeout(() => void this.#tick(dueAt), Math.ceil(dueAt - time));
  }

  /** With no rooms left, nothing runs. */
  async #tick(dueAt: number): Promise<void> {
    const wokeAt = now();
    // The sockets come first, so that all that arrived before the wake is heard before it is missed.
    let sliceEnd = 0;
    for (const [name, open] of this.#rooms) {
      const time = now();
      if (time > sliceEnd) {
        await readSockets();
        // However busy the sockets are, the rooms get half of the time.
        sliceEnd = now() + Math.max(SLICE_MS, now() - time);
      }
      this.#within(name, open, () => open.room.advance(wokeAt));
      if (open.room.isEmpty && this.#rooms.get(name) === open) this.#rooms.delete(name);
    }
    const lateness = Math.max(0, now() - dueAt);
    this.#lateWakes = lateness > LATE_MS && this.#rooms.size > 0 ? this.#lateWakes + 1 : 0;
    this.options.onTick?.(lateness);
    this.#timer = undefined;
    if (this.#rooms.size > 0) this.#wait();
  }
}
