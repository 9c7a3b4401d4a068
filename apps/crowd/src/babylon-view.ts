import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { bindInstances, createGhosts } from '@ghostline/babylon';
import { LENS, type Shot } from './camera.js';
import { carShape, roadShape, type Shape } from './shapes.js';
import { MOST_CARS } from './track.js';
import { pixelRatio, type Stage, type View } from './view.js';

function meshOf(name: string, { positions, colors }: Shape, scene: Scene): Mesh {
  const material = new StandardMaterial(name, scene);
  material.disableLighting = true;
  material.backFaceCulling = false;
  material.emissiveColor.set(1, 1, 1);
  const mesh = new Mesh(name, scene);
  mesh.setVerticesData('position', positions).setVerticesData('color', colors);
  mesh.setIndices(Array.from({ length: positions.length / 3 }, (_, i) => i));
  mesh.material = material;
  return mesh;
}

export function createView({ canvas, clock, ids, colors, beforeUpdate, afterUpdate }: Stage): View {
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor.set(0, 0, 0, 0);
  scene.detachControl();
  const camera = new TargetCamera('camera', Vector3.Zero(), scene);
  Object.assign(camera, { fov: LENS.fov, minZ: LENS.near, maxZ: LENS.far });
  meshOf('road', roadShape(), scene);
  const cars = meshOf('cars', carShape(), scene);
  cars.thinInstanceAdd(Array.from({ length: MOST_CARS }, () => Matrix.Identity()));
  cars.thinInstanceSetBuffer('color', colors, 4, false);

  // The scene calls `update` itself, between these two observers.
  scene.onBeforeAnimationsObservable.add(beforeUpdate);
  const ghosts = createGhosts(scene, { clock });
  scene.onBeforeAnimationsObservable.add(afterUpdate);
  bindInstances(ghosts, ids, cars);

  return {
    ghosts,
    resize: (width: number, height: number): void => void engine.setSize(width * pixelRatio(), height * pixelRatio()),
    draw({ eye, target }: Shot): void {
      cars.thinInstanceCount = ids.length;
      cars.thinInstanceBufferUpdated('color');
      camera.position.set(eye.x, eye.y, eye.z);
      camera.setTarget(new Vector3(target.x, target.y, target.z));
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
  };
}
