import { GhostsHelper } from '@ghostline/babylon';
import { createRaceClient, socketUrl, standingStart } from '@ghostline/race-kit';
import { mountHud } from '@ghostline/race-kit/hud';
import { followRemoteCars } from './netcode.js';
import netcode from './netcode.ts?raw';
import { RaceScene } from './race-scene.js';
import { createStage, type Stage } from './stage.js';

function play({ engine, scene, camera, toScreen }: Stage): void {
  const client = createRaceClient({ url: socketUrl(location, { contact: '1' }), resumeOnReload: true });
  const raceScene = new RaceScene(scene, camera);
  client.on('track', (track) => raceScene.showTrack(track));
  const predictor = standingStart(client);
  const ghosts = followRemoteCars(scene, client, raceScene, predictor);
  const hud = mountHud({ client, remotes: ghosts, predictor, toScreen, about: { engine: 'Babylon.js', netcode } });
  const helper = new GhostsHelper(ghosts);

  // By now in each frame, the adapter has placed the other cars.
  scene.onBeforeRenderObservable.add(() => {
    raceScene.update(client, ghosts, hud.switches.truePositions, engine.getDeltaTime() / 1000);
  });

  engine.runRenderLoop(() => {
    client.update(hud.controls());
    helper.setEnabled(hud.switches.debugLines);
    if (client.car) scene.render();
    hud.update();
  });

  // For the browser's console.
  Object.assign(window, { race: { client, ghosts, scene, engine } });
}

const stage = createStage(document.getElementById('view') as HTMLCanvasElement);
if (stage) play(stage);
else document.getElementById('no-webgl')?.removeAttribute('hidden');
