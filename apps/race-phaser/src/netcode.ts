// All that the demo does with Ghostline to draw other cars. In your game, `client` is your own connection.
import { createCourse, type GhostsPlugin, type Predictor } from '@ghostline/phaser';
import { botRoutes, type CarData, type CarInfo, type RaceClient } from '@ghostline/race-kit';
import type { GameObjects } from 'phaser';
import { PIXELS_PER_METRE, toPixels, toRotation, toWorld } from './units.js';

/** Puts remote cars into the Scene, and takes them out. */
export interface CarSpawner {
  spawn(car: CarInfo): GameObjects.Container;
  despawn(id: string): void;
}

/** Call it in the Scene's `create`. The plugin then moves the cars in each step. */
export function followRemoteCars(
  ghosts: GhostsPlugin<CarData>,
  client: RaceClient,
  spawner: CarSpawner,
  predictor: Predictor,
): void {
  ghosts.start({
    clock: () => client.clock.now(),
    // The player's own car is predicted ahead of the server. Draw the others at that same instant.
    drawTime: () => client.drawTime,
    // Optional. The demo's is the default one, told when the lights go out.
    predictor,
  });

  client.on('track', (track) => {
    const { stations, width } = track;
    ghosts.routes.clear();
    // Laps to predict from before anyone has driven one.
    ghosts.routes.load(botRoutes(track, toWorld));
    ghosts.configure({
      course: createCourse(stations.map(toPixels), { closed: true, width: width * PIXELS_PER_METRE }),
    });
  });
  client.on('join', (car) => ghosts.bind(car.id, spawner.spawn(car)));
  // This server speaks in metres, for the 3D demos. One that speaks in pixels needs no converting.
  client.on('snapshot', (id, { position, velocity, rotation, angularVelocity, ...rest }) => {
    ghosts.receive(id, {
      ...rest,
      ...toPixels(position),
      velocity: toPixels(velocity),
      rotation: toRotation(rotation),
      angularVelocity: -angularVelocity,
    });
  });
  client.on('leave', (id) => {
    ghosts.remove(id);
    spawner.despawn(id);
  });
}
