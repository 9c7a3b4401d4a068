import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createGhosts, createInterpolatedGhosts, GhostsHelper } from '@ghostline/babylon';
import { inspect } from '@ghostline/inspector';
import { BACKGROUND, BODY, canvas, ids, isInterpolated, POST, play, SENT } from './game.js';

const engine = new Engine(canvas);
const scene = Object.assign(new Scene(engine), { clearColor: Color4.FromHexString(`${BACKGROUND}ff`) });
new FreeCamera('camera', new Vector3(0, 0, -24), scene);

function addBox(colour) {
  const material = Object.assign(new StandardMaterial(colour, scene), { emissiveColor: Color3.FromHexString(colour) });
  return Object.assign(CreateBox('box', {}, scene), { material });
}

// Mirrored, as for a server that was written for Three.js.
const ghosts = (isInterpolated ? createInterpolatedGhosts : createGhosts)(scene, { handedness: 'right' });
for (const id of ids) ghosts.bind(id, addBox(BODY), { rotation: false });
if (ids.includes('still')) addBox(POST).position.set(-SENT[0], SENT[1], 0);
engine.runRenderLoop(() => scene.render());
play({ ghosts, countObjects: () => scene.meshes.length, inspect: () => inspect(ghosts, { helper: GhostsHelper }) });
