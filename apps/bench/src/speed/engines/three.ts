import { bindInstances, createGhosts } from '@ghostline/three';
import { BoxGeometry, InstancedMesh, Object3D, Vector3 } from 'three';
import type { SetStage } from './stage.js';

function transformedParent(turn = 0): Object3D {
  const parent = new Object3D();
  parent.position.set(5.5, -7, 11);
  parent.rotation.set(0.5, turn - 2, 0.9);
  parent.scale.setScalar(1.5);
  return parent;
}

const objects =
  (createParent: (turn: number) => Object3D): SetStage =>
  (options, ids) => {
    const ghosts = createGhosts(options);
    const children = ids.map((_, i) => createParent(i).add(new Object3D()).children[0]);
    for (const [i, id] of ids.entries()) ghosts.bind(id, children[i]);
    return { ...ghosts, drawnX: (index: number): number => children[index].getWorldPosition(new Vector3()).x };
  };

const instances =
  (isBulk: boolean): SetStage =>
  (options, ids) => {
    const ghosts = createGhosts(options);
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, ids.length);
    transformedParent().add(mesh).updateMatrixWorld();
    // As the first render would.
    mesh.computeBoundingSphere();
    if (isBulk) bindInstances(ghosts, ids, mesh);
    else for (const [instance, id] of ids.entries()) ghosts.bind(id, mesh, { instance });
    const drawnX = (index: number): number =>
      mesh.localToWorld(new Vector3().fromArray(mesh.instanceMatrix.array, 16 * index + 12)).x;
    return { ...ghosts, drawnX };
  };

export const THREE = {
  objects: objects(() => new Object3D()),
  'each under a parent': objects(transformedParent),
  'single instances': instances(false),
  bindInstances: instances(true),
};
