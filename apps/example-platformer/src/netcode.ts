import type { Collide, GhostsPlugin, TileLayer } from '@ghostline/phaser';
import { character, collideWithTilemap, createClock } from '@ghostline/phaser';
import { type Look, stateOf, type ToClient, type ToServer } from './messages.js';
import { BODY, landOnLift, type Runner } from './runner.js';

export interface Game {
  ghosts: GhostsPlugin<Look>;
  layer: TileLayer;
  onSpawn(id: string): void;
  onDespawn(id: string): void;
}

/** Joins the game. Call what it returns once a frame, with your own runner. */
export function connect(url: string, { ghosts, layer, onSpawn, onDespawn }: Game): (own: Runner) => void {
  const socket = new WebSocket(url);
  const clock = createClock();
  const walls = collideWithTilemap(layer, { size: [BODY.width, BODY.height], offset: [0, -BODY.height / 2] });
  const collide: Collide = (from, to, velocity, id) => {
    if (id === 'lift') return;
    walls(from, to, velocity, id);
    landOnLift(from, to, velocity, ghosts.pose('lift')?.position);
  };
  ghosts.start({ ...character(), clock, delay: 'auto', collide, onSpawn, onDespawn });

  function send(message: ToServer): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }
  const ping = (): void => send({ type: 'ping', sentAt: performance.now() });
  const pinging = setInterval(ping, 500);
  socket.onopen = ping;
  socket.onclose = () => clearInterval(pinging);

  socket.onmessage = ({ data }) => {
    const message: ToClient = JSON.parse(data);
    if (message.type === 'pong') clock.sample(message.sentAt, message.time, performance.now());
    else if (message.type === 'move') ghosts.receive(message.id, message.state);
    else ghosts.despawn(message.id, message.time);
  };

  let sentAt = -Infinity;
  return (own) => {
    if (!clock.synced) return;
    const time = clock.sharedTime(performance.now());
    if (time - sentAt < 45) return; // each third frame, at 60 Hz
    sentAt = time;
    send({ type: 'move', state: stateOf(own, time) });
  };
}
