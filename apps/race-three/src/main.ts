import { createRaceClient, socketUrl } from '@ghostline/race-kit';
import { mountHud } from '@ghostline/race-kit/hud';
import { GhostsHelper } from '@ghostline/three';
import { Timer } from 'three';
import { followRemoteCars } from './netcode.js';
import { RaceScene } from './race-scene.js';
import { createStage, type Stage } from './stage.js';

function play(stage: Stage): void {
  const { scene, renderer } = stage;
  const client = createRaceClient({ url: socketUrl(location, { contact: '1' }) });
  const raceScene = new RaceScene(stage);
  client.on('track', (track) => raceScene.showTrack(track));
  const ghosts = followRemoteCars(client, raceScene);
  const hud = mountHud({ client, remotes: ghosts, links: [{ text: 'Photo finish', href: '../photo-finish/' }] });
  const helper = new GhostsHelper(ghosts);
  scene.add(helper);

  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    client.update(hud.controls());
    ghosts.update();
    raceScene.update(client, ghosts, hud.switches.truePositions, timer.update().getDelta());
    helper.visible = hud.switches.debugLines;
    if (helper.visible) helper.update();
    if (client.car) stage.render();

    for (const [id, { car }] of raceScene.rivals) if (ghosts.pose(id)) client.reportDrawn(id, car.position);
    hud.update();
  });

  // For the browser's console.
  Object.assign(window, { race: { client, ghosts, scene, renderer } });
}

const stage = createStage(document.getElementById('view') as HTMLCanvasElement);
if (stage) play(stage);
else document.getElementById('no-webgl')?.removeAttribute('hidden');
