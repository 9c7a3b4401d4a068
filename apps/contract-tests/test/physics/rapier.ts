import RAPIER from '@dimforge/rapier3d-compat';
import { bindBody, createGhosts, createInterpolatedGhosts, stepBodies } from '@ghostline/three';
import { onTestFinished } from 'vitest';
import { FIXED_RATE, type Pair, type Physics, SUBSTEP_RATE } from './physics.js';

await RAPIER.init();

const flat = ({ x, y }): Pair => [x, y];

export const rapier: Physics = {
  name: 'Rapier',
  steppings: ['fixed', 'variable', 'substeps'],
  offPace: ['one fixed step a frame', 'two fixed steps a frame'],
  async createWorld({ stepping, gravity, options, isInterpolated }) {
    const world = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
    onTestFinished(() => world.free());
    world.timestep = 1 / (stepping === 'substeps' ? SUBSTEP_RATE : FIXED_RATE);
    const ghosts = (isInterpolated ? createInterpolatedGhosts : createGhosts)(options);
    let isPaused = false;
    let unspent = 0;

    function step() {
      stepBodies(ghosts, world.timestep);
      world.step();
    }
    function accumulate(seconds) {
      for (unspent += seconds; unspent >= world.timestep; unspent -= world.timestep) step();
    }
    const loops = {
      fixed: accumulate,
      substeps: accumulate,
      variable(seconds) {
        world.timestep = seconds;
        world.step();
      },
      'one fixed step a frame': () => world.step(),
      'two fixed steps a frame': () => [step(), step()],
    };

    return {
      ghosts,
      toEngine: (pair) => pair,
      addBox(position, [width, height]) {
        const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...position, 0));
        world.createCollider(RAPIER.ColliderDesc.cuboid(width / 2, height / 2, 0.5).setFriction(0.9), body);
        return {
          bind: (id) => bindBody(ghosts, id, body, { rotation: false }),
          unbind: () => ghosts.unbind(body),
          position: () => flat(body.translation()),
          velocity: () => flat(body.linvel()),
        };
      },
      frame(ms) {
        ghosts.update();
        if (!isPaused) loops[stepping](ms / 1000);
      },
      setPaused(value) {
        isPaused = value;
      },
    };
  },
};
