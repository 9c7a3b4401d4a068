import { GhostsHelper } from '@ghostline/babylon';
import { createRaceClient, socketUrl } from '@ghostline/race-kit';
import { mountHud } from '@ghostline/race-kit/hud';
import { followRemoteCars } from './netcode.js';
import { RaceScene } from './race-scene.js';
import { createStage, type Stage } from './stage.js';

function play({ engine, scene, camera }: Stage): void {
  const client = createRaceClient({ url: socketUrl(location, { contact: '1' }) });
  const raceScene = new RaceScene(scene, camera);
  client.on('track', (track) => raceScene.showTrack(track));
  const ghosts = followRemoteCars(scene, client, raceScene);
  const hud = mountHud({ client, remotes: ghosts, links: [{ text: 'Photo finish', href: '../photo-finish/' }] });
  const helper = new GhostsHelper(ghosts);

  // By now in each frame, the adapter has placed the other cars.
  scene.onBeforeRenderObservable.add(() => {
    raceScene.update(client, ghosts, hud.switches.truePositions, engine.getDeltaTime() / 1000);
    for (const [id, { car }] of raceScene.rivals) if (ghosts.pose(id)) client.reportDrawn(id, car.position);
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
