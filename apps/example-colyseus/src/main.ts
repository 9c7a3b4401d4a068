import { createRoutes } from '@ghostline/core';
import { getTrack } from '@ghostline/race-kit';
import { drawCar, drawTrack } from './draw.js';
import { joinRace } from './join.js';
import { followCars } from './netcode.js';
import { Pedals, TRACK } from './state.js';

const RETRY_MS = 1000;

const chosen = new URLSearchParams(location.search).getAll('server');
const servers = chosen.length > 0 ? chosen : [`${location.origin}/game`];
const status = document.querySelector('#status') as HTMLElement;
/** Each room gets new remotes, but what they learn of the track is kept. */
const routes = createRoutes();

const held = new Set<string>();
addEventListener('keydown', ({ key }) => held.add(key));
addEventListener('keyup', ({ key }) => held.delete(key));
addEventListener('blur', () => held.clear());

/** Plays in one room, until it is gone. */
async function race(): Promise<void> {
  const room = await joinRace(servers);
  const remotes = followCars(room, { course: getTrack(TRACK).course, routes });
  status.textContent = `Room ${room.roomId}`;

  const input = room.input({ type: Pedals });
  const sending = setInterval(() => {
    const [left, right, throttle, brake] = ['Left', 'Right', 'Up', 'Down'].map((key) => +held.has(`Arrow${key}`));
    input.data.assign({ steer: right - left, throttle, brake });
    input.send();
  }, 1000 / 60);

  let request = requestAnimationFrame(function frame(): void {
    remotes.update(performance.now());
    drawTrack();
    for (const [id, car] of room.state.cars) {
      drawCar(car, car.heading, 'grey');
      const pose = remotes.pose(id);
      if (pose) drawCar(pose.position, pose.angle, id === room.sessionId ? 'orange' : 'turquoise');
    }
    request = requestAnimationFrame(frame);
  });

  await new Promise((resolve) => room.onLeave(resolve));
  clearInterval(sending);
  cancelAnimationFrame(request);
  status.textContent = 'The room has gone. Joining another…';
}

for (;;) {
  await race().catch((error: Error) => {
    status.textContent = `${error.message}. Trying again…`;
  });
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
