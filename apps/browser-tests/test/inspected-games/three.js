import { inspect } from '@ghostline/inspector';
import { createGhosts, createInterpolatedGhosts, GhostsHelper } from '@ghostline/three';
import { BoxGeometry, Color, Mesh, MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { BACKGROUND, BODY, canvas, ids, isInterpolated, POST, play, SENT } from './game.js';

const renderer = new WebGLRenderer({ canvas });
renderer.setSize(innerWidth, innerHeight);
const scene = Object.assign(new Scene(), { background: new Color(BACKGROUND) });
const camera = new PerspectiveCamera(46, innerWidth / innerHeight).translateZ(24);

function addBox(color) {
  const box = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color }));
  scene.add(box);
  return box;
}

const ghosts = (isInterpolated ? createInterpolatedGhosts : createGhosts)();
for (const id of ids) ghosts.bind(id, addBox(BODY), { rotation: false });
if (ids.includes('still')) addBox(POST).position.set(...SENT, 0);
renderer.setAnimationLoop(() => {
  ghosts.update();
  renderer.render(scene, camera);
});
play({
  ghosts,
  countObjects: () => scene.children.length,
  inspect: () => inspect(ghosts, { helper: GhostsHelper, scene }),
});
