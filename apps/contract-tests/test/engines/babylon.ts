import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as adapter from '@ghostline/babylon';
import { onTestFinished } from 'vitest';
import { type Engine, flatten, Z_UP } from './engine.js';

export const babylon: Engine<TransformNode> = {
  name: 'Babylon.js',
  exports: adapter,
  async createStage() {
    Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
    const engine = new NullEngine();
    onTestFinished(() => engine.dispose());
    const scene = new Scene(engine);
    scene.activeCamera = new FreeCamera('camera', Vector3.Zero(), scene);
    return {
      createGhosts: (options) => adapter.createGhosts(scene, { ...Z_UP, ...options }),
      createInterpolatedGhosts: (options) => adapter.createInterpolatedGhosts(scene, { ...Z_UP, ...options }),
      frame: () => scene.render(),
      collideWith(blocks, options) {
        const meshes = blocks.map(([x, y, width, height]) => {
          const mesh = CreateBox('block', { width, height, depth: 40 }, scene);
          mesh.position.set(x + width / 2, y + height / 2, 0);
          mesh.isVisible = false;
          return mesh;
        });
        return adapter.collideWithMeshes(meshes, options);
      },
      add: () => new TransformNode('node', scene),
      discard: (node) => node.dispose(),
      setParent(node, parent) {
        node.parent = parent;
      },
      setLocal(node, [x, y, angle], scale = [1, 1]) {
        node.position.set(x, y, 0);
        node.rotation = new Vector3(0, 0, angle);
        node.scaling.set(...scale, Math.abs(scale[0]));
      },
      scaleOf: ({ scaling }) => [scaling.x, scaling.y],
      worldOf: (node) => flatten(node.computeWorldMatrix(true).m),
      async countListeners(nodes) {
        // Babylon takes a removed observer off its list in a later task.
        await new Promise((resolve) => setTimeout(resolve));
        const fields = [engine, scene, ...nodes].flatMap((owner) => Object.values(owner));
        return fields.flatMap((field) => (field instanceof Observable ? field.observers : [])).length;
      },
    };
  },
};
