import { phaserVersions } from '../engines/phaser.js';
import { FIXED_RATE, type Pair, type Physics, SUBSTEP_RATE } from './physics.js';

const PIXELS = 32;
const toEngine = ([x, y]: Pair): Pair => [PIXELS * x, -PIXELS * y];
const toMetres = ({ x, y }, scale = 1): Pair => [(scale * x) / PIXELS, (-scale * y) / PIXELS];

async function createScene(loaded, physics, { options, isInterpolated }) {
  const { scene, frame } = await loaded.createWorld({}, { physics });
  if (isInterpolated) scene.plugins.installScenePlugin('Past', loaded.InterpolatedGhostsPlugin, 'past', scene);
  // A plugin that is installed late must still have its turn before the physics.
  const { world } = scene.physics ?? scene.matter;
  scene.events.off('update', world.update, world).on('update', world.update, world);
  const ghosts = (isInterpolated ? scene.past : scene.ghosts).start(options);
  return {
    scene,
    ghosts,
    toEngine,
    frame: (ms) => frame(1, ms),
    setPaused: (isPaused) => (isPaused ? world.pause() : world.resume()),
    addRectangle: (position, [width, height]) =>
      scene.add.rectangle(...toEngine(position), PIXELS * width, PIXELS * height),
    verbsOf: (object) => ({
      bind: (id) => ghosts.bind(id, object, { rotation: false }),
      unbind: () => ghosts.unbind(object),
    }),
  };
}

const ARCADE = {
  fixed: { fps: FIXED_RATE },
  variable: { fixedStep: false },
  substeps: { fps: SUBSTEP_RATE },
  'slow motion': { timeScale: 2 },
};

const arcade = (loaded): Physics => ({
  name: `Arcade in Phaser ${loaded.version}`,
  steppings: ['fixed', 'variable', 'substeps'],
  offPace: ['slow motion'],
  async createWorld(setting) {
    const config = { ...ARCADE[setting.stepping], gravity: { x: 0, y: PIXELS * setting.gravity } };
    const { scene, addRectangle, verbsOf, ...world } = await createScene(loaded, { arcade: config }, setting);
    const objects = [];
    return {
      ...world,
      addBox(position, size) {
        const object = scene.physics.add.existing(addRectangle(position, size));
        for (const other of objects) scene.physics.add.collider(other, object);
        objects.push(object);
        const { body } = object;
        return { ...verbsOf(object), position: () => toMetres(body.center), velocity: () => toMetres(body.velocity) };
      },
    };
  },
});

/** Matter's runner drops steps when the machine is busy, unless it has all the time that it wants. */
const runner = (rate, maxUpdates = null) => ({ runner: { delta: 1000 / rate, maxFrameTime: Infinity, maxUpdates } });
const MATTER = {
  fixed: runner(FIXED_RATE),
  variable: { autoUpdate: false },
  substeps: runner(SUBSTEP_RATE),
  'two steps a frame at most': runner(FIXED_RATE, 2),
  'slow motion': { ...runner(FIXED_RATE), timing: { timeScale: 0.5 } },
};

const matter = (loaded): Physics => ({
  name: `Matter in Phaser ${loaded.version}`,
  steppings: ['fixed', 'variable', 'substeps'],
  offPace: ['two steps a frame at most', 'slow motion'],
  async createWorld(setting) {
    const gravity = { x: 0, y: (PIXELS * setting.gravity) / 1000 };
    const config = { ...MATTER[setting.stepping], gravity, enableSleeping: true };
    const { scene, addRectangle, verbsOf, ...world } = await createScene(loaded, { matter: config }, setting);
    const { world: physics } = scene.matter;
    if (setting.stepping === 'variable') scene.events.on('update', (_, ms) => physics.enabled && physics.step(ms));
    return {
      ...world,
      // As `pause` and `resume` do, but the latter also reads the real clock.
      setPaused: (isPaused) => Object.assign(physics, { enabled: !isPaused }),
      addBox(position, size) {
        const object = scene.matter.add.gameObject(addRectangle(position, size), { frictionAir: 0, inertia: Infinity });
        const velocity = () => toMetres(object.getVelocity(), 60);
        return { ...verbsOf(object), position: () => toMetres(object.body.position), velocity };
      },
    };
  },
});

export const phaserPhysics = phaserVersions.flatMap((loaded) => [arcade(loaded), matter(loaded)]);
