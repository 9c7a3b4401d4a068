import { straightLine } from '@ghostline/core';
import { havok } from './havok.js';
import { phaserPhysics } from './phaser.js';
import type { Pair, Physics } from './physics.js';
import { rapier } from './rapier.js';

export const PHYSICS: Physics[] = [...phaserPhysics, havok, rapier];

/** Where the entity is at a time in seconds, and how fast it is going. */
export type Route = (seconds: number) => { position: Pair; velocity: Pair };

/** A world at `rate` frames a second, whose entity 'a' is drawn exactly where the game says, or from its snapshots. */
export async function setUp(physics: Physics, stepping: string, rate: number, setting = {}) {
  const time = { now: 0 };
  const { gravity = 0, isInterpolated = false, options = { predictor: straightLine(), horizon: Infinity } } = setting;
  const clock = () => time.now;
  const world = await physics.createWorld({ stepping, gravity, isInterpolated, options: { clock, ...options } });
  const inEngine = ({ position, velocity }) => ({
    position: world.toEngine(position),
    velocity: world.toEngine(velocity),
  });
  return {
    ...world,
    time,
    follow: (route: Route) => world.ghosts.override('a', (now) => inEngine(route(now / 1000))),
    send: (motion, fields = {}) => world.ghosts.receive('a', { time: time.now, ...inEngine(motion), ...fields }),
    run(seconds: number, afterFrame = () => {}) {
      for (let i = Math.round(seconds * rate); i > 0; i--) {
        time.now += 1000 / rate;
        world.frame(1000 / rate);
        afterFrame();
      }
    },
  };
}
