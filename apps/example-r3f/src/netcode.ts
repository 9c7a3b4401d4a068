import type { Clock, Ghosts } from '@ghostline/three';
import type { Message, Position } from './server.js';

interface Listeners {
  clock: Clock;
  ghosts: Ghosts;
  onWorld(gliders: Record<string, Position>): void;
}

/** Feeds the clock and the ghosts from a socket. Returns the function that closes it. */
export function connect(url: string, { clock, ghosts, onWorld }: Listeners): () => void {
  const socket = new WebSocket(url);
  const ping = (): unknown => socket.readyState === WebSocket.OPEN && socket.send(String(performance.now()));
  const pinging = setInterval(ping, 500);
  socket.onopen = ping;
  socket.onmessage = ({ data }) => {
    const message: Message = JSON.parse(data);
    if (message.type === 'pong') return clock.sample(message.sentAt, message.time, performance.now());
    const { time, gliders } = message;
    for (const [id, position] of Object.entries(gliders)) ghosts.receive(id, { time, position });
    for (const id of ghosts.ids()) if (!(id in gliders)) ghosts.remove(id);
    onWorld(gliders);
  };
  return () => {
    clearInterval(pinging);
    socket.close();
  };
}
