import { createClock, createRemotes, type Remotes } from '@ghostline/core';
import type { Place, ToClient, ToServer } from './messages.js';

export interface Connection {
  remotes: Remotes;
  /** Each ship's last snapshot, only to show the difference. */
  latest: Map<string, Place>;
  /** Call it once a frame, with where your own ship is. */
  update(own: Place): void;
}

export function connect(url: string): Connection {
  const socket = new WebSocket(url);
  const clock = createClock();
  const remotes = createRemotes({ up: [0, 0, 1] }); // on a canvas, angles turn about z
  const latest = new Map<string, Place>();
  const now = (): number => clock.sharedTime(performance.now());

  function send(message: ToServer): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }
  const ping = (): void => send({ type: 'ping', sentAt: performance.now() });
  const pinging = setInterval(ping, 500);
  socket.onopen = ping;
  socket.onclose = () => clearInterval(pinging);

  socket.onmessage = ({ data }) => {
    const message: ToClient = JSON.parse(data);
    if (message.type === 'pong') {
      clock.sample(message.sentAt, message.time, performance.now());
    } else if (message.type === 'leave') {
      remotes.remove(message.id);
      latest.delete(message.id);
    } else if (clock.synced) {
      const { id, time, x, y } = message;
      remotes.receive(id, { time, position: { x, y } }, now());
      latest.set(id, { x, y });
    }
  };

  let sentAt = -Infinity;
  function update({ x, y }: Place): void {
    if (!clock.synced) return;
    const time = now();
    remotes.update(time);
    if (time - sentAt < 100) return;
    sentAt = time;
    send({ type: 'move', time, x, y });
  }

  return { remotes, latest, update };
}
