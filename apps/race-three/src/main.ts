import { createRaceClient, socketUrl, standingStart } from '@ghostline/race-kit';
import { mountHud } from '@ghostline/race-kit/hud';
import { GhostsHelper } from '@ghostline/three';
import { Timer } from 'three';
import { followRemoteCars } from './netcode.js';
import netcode from './netcode.ts?raw';
import { RaceScene } from './race-scene.js';
import { createStage, type Stage } from './stage.js';

function play(stage: Stage): void {
  const { scene, renderer, toScreen } = stage;
  const client = createRaceClient({ url: socketUrl(location, { contact: '1' }), resumeOnReload: true });
  const raceScene = new RaceScene(stage);
  client.on('track', (track) => raceScene.showTrack(track));
  const predictor = standingStart(client);
  const ghosts = followRemoteCars(client, raceScene, predictor);
  const hud = mountHud({ client, remotes: ghosts, predictor, toScreen, about: { engine: 'Three.js', netcode } });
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
    hud.update();
  });

  // For the browser's console.
  Object.assign(window, { race: { client, ghosts, scene, renderer } });
}

const stage = createStage(document.getElementById('view') as HTMLCanvasElement);
if (stage) play(stage);
else document.getElementById('no-webgl')?.removeAttribute('hidden');
