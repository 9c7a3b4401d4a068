import { CLOSE, createRoom, type Peer, type Room, readJoinRequest, TICK_MS } from '@ghostline/race-kit/room';
import type { WebSocket } from 'ws';

/** A reader this many bytes behind, about half a minute, is cut off. Its car is held for it. */
const MOST_BUFFERED = 1_000_000;
/** The WebSocket protocol's limit on a close reason, in bytes. */
const LONGEST_REASON = 123;

/** Steady, and near to the wall clock, so that the shared time goes on across a restart of the server. */
const now = (): number => performance.timeOrigin + performance.now();

function peerOf(socket: WebSocket): Peer {
  return {
    send: (text) => (socket.bufferedAmount > MOST_BUFFERED ? socket.terminate() : socket.send(text)),
    close: (code, reason) => socket.close(code, reason.replace(/[^ -~]/g, '?').slice(0, LONGEST_REASON)),
  };
}

/** Puts sockets into rooms, and keeps the rooms' time. */
export class Lobby {
  readonly #rooms = new Map<string, Room>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly maxRooms: number) {}

  admit(socket: WebSocket, query: URLSearchParams): void {
    // `ws` closes the socket itself after an error, such as a message over the limit.
    socket.on('error', () => {});
    const peer = peerOf(socket);
    const { value: request, problem } = readJoinRequest(query);
    if (!request) {
      peer.close(CLOSE.refused, problem);
      return;
    }
    const room = this.#rooms.get(request.room);
    if (!room && this.#rooms.size >= this.maxRooms) {
      peer.close(CLOSE.retry, 'The server has no room free.');
      return;
    }
    const joined = room ?? createRoom(request.settings, now);
    this.#rooms.set(request.room, joined);
    const events = joined.join(peer, request);
    socket.on('message', (data, isBinary) => events?.message(isBinary ? data : data.toString()));
    socket.on('close', (code) => events?.closed(code));
    if (!this.#timer) this.#tick();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#rooms.clear();
  }

  /** Each wait ends on the next tick of the clock, so lateness never adds up. With no rooms, nothing runs. */
  #tick(): void {
    for (const [name, room] of this.#rooms) {
      room.advance();
      if (room.isEmpty) this.#rooms.delete(name);
    }
    const wait = Math.ceil(TICK_MS - (now() % TICK_MS));
    this.#timer = this.#rooms.size > 0 ? setTimeout(() => this.#tick(), wait) : undefined;
  }
}
