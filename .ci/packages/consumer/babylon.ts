import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createGhosts, GhostBehavior } from '@ghostline/babylon';
import { clock, drive, report } from './drive.js';

const scene = new Scene(new NullEngine());
scene.activeCamera = new Camera('camera', Vector3.Zero(), scene);
const ghosts = createGhosts(scene, { clock: clock.now });
const car = new Mesh('car', scene);
car.addBehavior(new GhostBehavior(ghosts, 'rival'), true);
const crowd = new Mesh('crowd', scene);
const matrices = new Float32Array(Matrix.Identity().asArray());
crowd.thinInstanceSetBuffer('matrix', matrices, 16, false);
ghosts.bind('rival', crowd, { instance: 0 });
drive(
  (snapshot) => ghosts.receive('rival', snapshot),
  () => scene.render(),
);
report((car.position.x + matrices[12]) / 2);

// @ts-expect-error: this compiles only if the types are lost.
export const misuse = (): unknown => ghosts.receive('rival', { position: 'here' });
