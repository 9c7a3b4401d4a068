import type { Duplex } from 'node:stream';
import type { Peer } from '@ghostline/race-kit/room';
import type { WebSocket } from 'ws';

/** A reader this many bytes behind, about half a minute, is cut off. Its car is held for it. */
const MOST_BUFFERED = 1_000_000;
/** The WebSocket protocol's limit on a close reason, in bytes. */
const LONGEST_REASON = 123;
/** WebSocket's own pings and pongs, which the room never sees. Browsers send no pings, and a proxy few. */
const CONTROL_FRAMES_PER_SECOND = 20;
const CONTROL_FRAME_BURST = 200;

function limitControlFrames(socket: WebSocket): void {
  let [allowance, heardAt] = [CONTROL_FRAME_BURST, performance.now()];
  function count(): void {
    const time = performance.now();
    allowance = Math.min(CONTROL_FRAME_BURST, allowance + ((time - heardAt) * CONTROL_FRAMES_PER_SECOND) / 1000) - 1;
    heardAt = time;
    if (allowance < 0) socket.terminate();
  }
  socket.on('ping', count).on('pong', count);
}

/** A socket as a room sees it. `wire` is the connection under it. */
export function peerOf(socket: WebSocket, wire: Duplex): Peer {
  // `ws` closes the socket itself after an error, such as a message over the limit.
  socket.on('error', () => {});
  limitControlFrames(socket);
  const flush = (): void => wire.uncork();
  return {
    send(text: string): void {
      // A tick's messages leave in one write, as each write is a dear call to the system.
      if (!wire.writableCorked) {
        wire.cork();
        process.nextTick(flush);
      }
      if (socket.bufferedAmount > MOST_BUFFERED) socket.terminate();
      else socket.send(text);
    },
    close: (code, reason) => socket.close(code, reason.replace(/[^ -~]/g, '?').slice(0, LONGEST_REASON)),
  };
}
