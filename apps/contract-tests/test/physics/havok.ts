import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import '@babylonjs/core/Physics/v2/physicsEngineComponent.js';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsShapeBox } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import { createGhosts, createInterpolatedGhosts } from '@ghostline/babylon';
import { onTestFinished } from 'vitest';
import { FIXED_RATE, type Physics, SUBSTEP_RATE } from './physics.js';

const wasm = createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm');
const module = await HavokPhysics({ wasmBinary: new Uint8Array(readFileSync(wasm)) });

export const havok: Physics = {
  name: 'Havok',
  steppings: ['fixed', 'variable', 'substeps'],
  offPace: ['one fixed step a frame'],
  async createWorld({ stepping, gravity, options, isInterpolated }) {
    Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
    const lockstep = { deterministicLockstep: stepping === 'fixed', lockstepMaxSteps: 4, timeStep: 1 / FIXED_RATE };
    const engine = new NullEngine({ renderWidth: 64, renderHeight: 64, textureSize: 64, ...lockstep });
    onTestFinished(() => engine.dispose());
    const scene = new Scene(engine);
    scene.activeCamera = new FreeCamera('camera', Vector3.Zero(), scene);
    const ghosts = (isInterpolated ? createInterpolatedGhosts : createGhosts)(scene, options);
    const plugin = new HavokPlugin(stepping !== 'one fixed step a frame', module);
    scene.enablePhysics(new Vector3(0, -gravity, 0), plugin);
    if (stepping === 'substeps') scene.getPhysicsEngine().setSubTimeStep(1000 / SUBSTEP_RATE);
    return {
      ghosts,
      toEngine: (pair) => pair,
      addBox(position, [width, height]) {
        const node = new TransformNode('box', scene);
        node.position.set(...position, 0);
        node.computeWorldMatrix(true);
        const body = new PhysicsBody(node, PhysicsMotionType.DYNAMIC, false, scene);
        body.shape = new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), new Vector3(width, height, 1), scene);
        body.shape.material = { friction: 0.9, restitution: 0 };
        body.setLinearDamping(0);
        return {
          bind: (id) => ghosts.bind(id, node, { rotation: false }),
          unbind: () => ghosts.unbind(node),
          position: () => module.HP_Body_GetPosition(body._pluginData.hpBodyId)[1].slice(0, 2),
          velocity: () => body.getLinearVelocity().asArray().slice(0, 2),
        };
      },
      frame(ms) {
        // What a render loop would measure.
        engine.getDeltaTime = () => ms;
        scene.render();
      },
      setPaused(isPaused) {
        scene.physicsEnabled = !isPaused;
      },
    };
  },
};
