import { createPredictedWorld, createTickLoop, type PredictedWorld, type WorldEffect } from '@ghostline/core';
import { createGhosts, type Ghosts } from '@ghostline/three';
import { codec, createGame, type Input, type MatchState, TICK_LENGTH } from './game/index.js';
import type { ToClient, ToServer } from './messages.js';

export interface Page {
  readInput(): Input;
  /** Whether the fire key has been pressed since the last `readInput`. */
  hasUnreadPress(): boolean;
  onSpawn(id: string): void;
  onDespawn(id: string): void;
  onEffect(effect: WorldEffect): void;
  onState(state: MatchState, player: string): void;
  onClose(): void;
}

/** Call `update` once a frame. It moves whatever is bound to `ghosts`. */
export function connect(url: string, page: Page): { ghosts: Ghosts; update(): void } {
  const { readInput, onSpawn, onDespawn, onEffect } = page;
  const socket = new WebSocket(url);
  const loop = createTickLoop({
    codec,
    readInput,
    sendInputs: (packet) => socket.send(packet),
    sendPing: (sentAt) => socket.send(JSON.stringify({ sentAt } satisfies ToServer)),
  });
  let drawTime = 0;
  const ghosts = createGhosts({ clock: loop.clock, drawTime: () => drawTime, onSpawn, onDespawn });
  const { save, restore, step } = createGame();
  // A kick-off moves the ball further than `snapDistance`, so it is drawn as a jump.
  const options = { remotes: ghosts, tickLength: TICK_LENGTH, snapDistance: 20, save, restore, step, onEffect };
  let world: PredictedWorld<Input> | undefined;

  socket.onclose = page.onClose;
  socket.onmessage = ({ data }) => {
    const message: ToClient = JSON.parse(data);
    if (message.type === 'pong') loop.receivePong(message.sentAt, message.time, performance.now());
    if (message.type !== 'state' || !loop.clock.synced) return;
    const { player, state, ack } = message;
    page.onState(state, player);
    world ??= createPredictedWorld({ ...options, playerId: player, state });
    world.reconcile(state);
    loop.acknowledge(ack);
  };

  function update(): void {
    if (socket.readyState !== WebSocket.OPEN) return;
    drawTime = loop.update(performance.now(), world);
    // If no tick was due in this frame, run the next one early, so that the shot is drawn now.
    if (page.hasUnreadPress()) world?.advance(codec.quantize(readInput()));
    ghosts.update();
  }

  return { ghosts, update };
}
