import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { bindInstances, createGhosts } from '@ghostline/babylon';
import type { SetStage } from './stage.js';

function createScene(): Scene {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  return new Scene(engine);
}

function transformedParent(scene: Scene, turn = 0): TransformNode {
  const parent = new TransformNode('parent', scene);
  parent.position.set(5.5, -7, 11);
  parent.rotation.set(0.5, turn - 2, 0.9);
  parent.scaling.setAll(1.5);
  return parent;
}

const nodes =
  (hasParent: boolean): SetStage =>
  (options, ids) => {
    const scene = createScene();
    const ghosts = createGhosts(scene, options);
    const cars = ids.map((id) => new TransformNode(String(id), scene));
    if (hasParent) for (const [i, car] of cars.entries()) car.parent = transformedParent(scene, i);
    for (const [i, id] of ids.entries()) ghosts.bind(id, cars[i]);
    const drawnX = (index: number): number => cars[index].computeWorldMatrix(true).m[12];
    return { ...ghosts, drawnX, close: (): void => scene.getEngine().dispose() };
  };

const instances =
  (isBulk: boolean): SetStage =>
  (options, ids) => {
    const scene = createScene();
    const ghosts = createGhosts(scene, options);
    const mesh = CreateBox('cars', {}, scene);
    mesh.parent = transformedParent(scene);
    const buffer = new Float32Array(16 * ids.length);
    for (const i of ids.keys()) Matrix.IdentityReadOnly.copyToArray(buffer, 16 * i);
    mesh.thinInstanceSetBuffer('matrix', buffer, 16, false);
    if (isBulk) bindInstances(ghosts, ids, mesh);
    else for (const [instance, id] of ids.entries()) ghosts.bind(id, mesh, { instance });
    const drawnX = (index: number): number =>
      Matrix.FromArray(buffer, 16 * index).multiply(mesh.getWorldMatrix()).m[12];
    return { ...ghosts, drawnX, close: (): void => scene.getEngine().dispose() };
  };

export const BABYLON = {
  nodes: nodes(false),
  'each under a parent': nodes(true),
  'single instances': instances(false),
  bindInstances: instances(true),
};
