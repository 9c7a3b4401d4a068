import { type Course, createRoutes, type EntityId, type Motion, type Routes } from '@ghostline/core';
import { demand, demandCount, demandKnown, demandTickRate } from '../check.js';
import { loadNetwork } from '../network/engine.js';
import type { Twin } from '../twin.js';
import { Corrector } from './corrector.js';
import { MOTION_ENCODING } from './features.js';
import { Forecaster } from './forecaster.js';

/** The options of `createMotionTwin`. */
export interface MotionTwinOptions {
  /** The game's ticks a second. */
  tickRate: number;
  /** The track, from `createCourse`. Without it, only routes that players have already taken are followed. */
  course?: Course;
  /** From `trainMotion`, parsed. They need a `course` on the x-z plane. Default: the forecast is not corrected. */
  weights?: unknown;
  /** The route memory, from `createRoutes`, which may hold saved laps. Default: an empty one that all players share. */
  routes?: Routes;
  /**
   * How many ticks with no input the twin plays through. Default: 120. Too low, and players freeze in an ordinary lag spike;
   * too high, and the twin plays the game for someone who has left.
   */
  limit?: number;
}

interface Player {
  tick: number;
  forecaster: Forecaster;
  /** Absent with no weights. */
  corrector: Corrector | undefined;
}

/**
 * Makes a twin that needs only positions and velocities. It runs the default predictor of `createRemotes`, which follows
 * the course and earlier laps. With `weights`, a network corrects that forecast. Make one for each level.
 *
 * @example
 * const twin = createMotionTwin({ tickRate: 60, course });
 * twin.observe('ann', 40, { position: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 30 } });
 * const standIn = twin.predict('ann', 70); // { position, velocity }, half a second on
 */
export function createMotionTwin(options: MotionTwinOptions): Twin<Motion, void> {
  demandKnown('createMotionTwin', options, ['tickRate', 'course', 'weights', 'routes', 'limit']);
  const { tickRate, course, weights, routes = createRoutes(), limit = 120 } = options;
  demandTickRate('createMotionTwin', tickRate);
  demandCount('the option "limit" of createMotionTwin', limit);
  const isCourse = course === undefined || typeof course?.project === 'function';
  demand(isCourse, 'the option "course" of createMotionTwin', 'a course from createCourse()', course);
  demand(typeof routes?.save === 'function', 'the option "routes" of createMotionTwin', 'from createRoutes()', routes);
  demand(
    weights === undefined || course !== undefined,
    'the option "course" of createMotionTwin',
    'given with "weights"',
    course,
  );
  const network = weights === undefined ? undefined : loadNetwork(MOTION_ENCODING, weights);
  const players = new Map<string, Player>();

  function createPlayer(): Player {
    const forecaster = new Forecaster(course, routes);
    const corrector = network && course && new Corrector(forecaster, network, course, tickRate);
    return { tick: Number.NEGATIVE_INFINITY, forecaster, corrector };
  }

  return {
    observe(id: EntityId, tick: number, state: Motion): Motion {
      demand(Number.isSafeInteger(tick), 'a tick', 'a whole number', tick);
      const player = players.get(String(id)) ?? createPlayer();
      if (tick <= player.tick || !player.forecaster.observe((1000 * tick) / tickRate, state)) return state;
      player.tick = tick;
      player.corrector?.update(tick);
      players.set(String(id), player);
      return state;
    },
    predict(id: EntityId, tick: number): Motion | undefined {
      demand(Number.isSafeInteger(tick), 'a tick', 'a whole number', tick);
      const player = players.get(String(id));
      if (!player || tick <= player.tick || tick > player.tick + limit) return undefined;
      return (player.corrector ?? player.forecaster).after((tick - player.tick) / tickRate);
    },
    remove(id: EntityId): void {
      players.delete(String(id));
    },
  };
}
