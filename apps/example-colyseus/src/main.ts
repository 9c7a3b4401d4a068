import { Client } from '@colyseus/sdk';
import { createRemotes } from '@ghostline/core';
import { getTrack } from '@ghostline/race-kit';
import { drawCar, drawTrack } from './draw.js';
import { bindRoom } from './netcode.js';
import { Pedals, Race, TRACK } from './state.js';

const room = await new Client(`${location.origin}/game`).joinOrCreate('race', {}, Race);
const remotes = createRemotes({ course: getTrack(TRACK).course });
bindRoom(room, remotes);

const held = new Set<string>();
addEventListener('keydown', ({ key }) => held.add(key));
addEventListener('keyup', ({ key }) => held.delete(key));
addEventListener('blur', () => held.clear());

// Send even when no key is held: the room's clock takes its round trips from these.
const input = room.input({ type: Pedals });
setInterval(() => {
  const [left, right, throttle, brake] = ['Left', 'Right', 'Up', 'Down'].map((key) => +held.has(`Arrow${key}`));
  input.data.assign({ steer: right - left, throttle, brake });
  input.send();
}, 1000 / 60);

function frame(): void {
  remotes.update(room.clock.renderNow());
  drawTrack();
  for (const [id, car] of room.state.cars) {
    drawCar(car, car.heading, 'grey');
    const pose = remotes.pose(id);
    if (pose) drawCar(pose.position, pose.angle, id === room.sessionId ? 'orange' : 'turquoise');
  }
  requestAnimationFrame(frame);
}
frame();
