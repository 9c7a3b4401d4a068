// All that the demo does with Ghostline to draw other cars. In your game, `client` is your own connection.
import { botRoutes, type CarData, type CarInfo, type RaceClient } from '@ghostline/race-kit';
import { createGhosts, type Ghosts, type Predictor } from '@ghostline/three';
import type { Object3D } from 'three';

/** Puts remote cars into the scene, and takes them out. */
export interface CarSpawner {
  spawn(car: CarInfo): Object3D;
  despawn(id: string): void;
}

/** Call `update()` on the result in each frame, before rendering. */
export function followRemoteCars(client: RaceClient, spawner: CarSpawner, predictor: Predictor): Ghosts<CarData> {
  const ghosts = createGhosts<CarData>({
    clock: () => client.clock.now(),
    // The player's own car is predicted ahead of the server. Draw the others at that same instant.
    drawTime: () => client.drawTime,
    // Optional. The demo's is the default one, told when the lights go out.
    predictor,
  });

  client.on('track', (track) => {
    ghosts.routes.clear();
    // Laps to predict from before anyone has driven one.
    ghosts.routes.load(botRoutes(track));
    ghosts.configure({ course: track.course });
  });
  client.on('join', (car) => ghosts.bind(car.id, spawner.spawn(car)));
  client.on('snapshot', (id, snapshot) => ghosts.receive(id, snapshot));
  client.on('leave', (id) => {
    ghosts.remove(id);
    spawner.despawn(id);
  });
  return ghosts;
}
