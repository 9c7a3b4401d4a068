// All that the demo does with Ghostline to draw other cars. In your game, `client` is your own connection.
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createGhosts, GhostBehavior, type Ghosts, type Predictor } from '@ghostline/babylon';
import { botRoutes, type CarData, type CarInfo, type RaceClient } from '@ghostline/race-kit';

/** Puts remote cars into the scene, and takes them out. */
export interface CarSpawner {
  spawn(car: CarInfo): TransformNode;
  despawn(id: string): void;
}

/** From here on, the scene moves the cars whenever it renders. */
export function followRemoteCars(
  scene: Scene,
  client: RaceClient,
  spawner: CarSpawner,
  predictor: Predictor,
): Ghosts<CarData> {
  const ghosts = createGhosts<CarData>(scene, {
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
  // `true` attaches it at once, even while the scene is loading.
  client.on('join', (car) => spawner.spawn(car).addBehavior(new GhostBehavior(ghosts, car.id), true));
  client.on('snapshot', (id, snapshot) => ghosts.receive(id, snapshot));
  client.on('leave', (id) => {
    ghosts.remove(id);
    spawner.despawn(id);
  });
  return ghosts;
}
