import * as adapter from '@ghostline/three';
import { BoxGeometry, Mesh, Object3D, Scene } from 'three';
import { type Engine, flatten, Z_UP } from './engine.js';

export const three: Engine<Object3D> = {
  name: 'Three.js',
  exports: adapter,
  async createStage() {
    const scene = new Scene();
    let ghosts: adapter.Ghosts;
    return {
      createGhosts(options) {
        ghosts = adapter.createGhosts({ ...Z_UP, ...options });
        return ghosts;
      },
      createInterpolatedGhosts(options) {
        ghosts = adapter.createInterpolatedGhosts({ ...Z_UP, ...options });
        return ghosts;
      },
      frame() {
        ghosts.update();
        scene.updateMatrixWorld();
      },
      collideWith(blocks, options) {
        const meshes = blocks.map(([x, y, width, height]) =>
          new Mesh(new BoxGeometry(width, height, 40)).translateX(x + width / 2).translateY(y + height / 2),
        );
        return adapter.collideWithMeshes(meshes, options);
      },
      add: () => scene.add(new Object3D()).children.at(-1),
      discard(object) {
        // Three has no event for an object's end.
        ghosts.unbind(object.removeFromParent());
      },
      setParent: (object, parent) => parent.add(object),
      setLocal(object, [x, y, angle], scale = [1, 1]) {
        object.position.set(x, y, 0);
        object.rotation.set(0, 0, angle);
        object.scale.set(...scale, Math.abs(scale[0]));
      },
      scaleOf: ({ scale }) => [scale.x, scale.y],
      worldOf: (object) => flatten(object.matrixWorld.elements),
      countListeners: async (objects) =>
        [scene, ...objects].flatMap((object) => Object.values(object._listeners ?? {}).flat()).length,
    };
  },
};
