// The kernel with its defaults put in, and the options that suit each kind of entity.
import { checkOptions, type Rule } from './check.js';
import { spring } from './convergence/spring.js';
import { vec3 } from './math/vector.js';
import { type BallisticOptions, ballistic } from './predictors/ballistic.js';
import { InterpolationPlayback } from './predictors/interpolation/playback.js';
import { routeMemory } from './predictors/route-memory/route-memory.js';
import { createRoutes, isRoutes, memoryOf } from './predictors/route-memory/store/routes.js';
import { createKernel, createPredictingKernel } from './remotes/index.js';
import { BASIC_ENTITY_RULES, WORLD_RULES } from './remotes/options.js';
import { entityRules } from './remotes/prediction/options.js';
import type { Course } from './types/course.js';
import type { EntityOptions, InterpolatorOptions, RemotesOptions } from './types/options.js';
import type { DebugLine, Interpolator, Remotes } from './types/remotes.js';
import type { Routes } from './types/routes.js';

export const remotesRules = (): Record<keyof RemotesOptions, Rule> => ({
  ...entityRules(),
  ...WORLD_RULES,
  routes: [isRoutes, 'a route memory from createRoutes()'],
});

export const interpolatorRules = (): Record<keyof InterpolatorOptions, Rule> => ({
  ...BASIC_ENTITY_RULES,
  ...WORLD_RULES,
});

const coursePoints = ({ points, closed }: Course): DebugLine['points'] =>
  (closed ? [...points, points[0]] : points).map(({ x, y, z }) => vec3(x, y, z));

function worldLines(kind: DebugLine['kind'], options: EntityOptions[], routes: Routes): DebugLine['points'][] {
  if (kind === 'course') return [...new Set(options.flatMap(({ course }) => course || []))].map(coursePoints);
  return kind === 'route'
    ? memoryOf(routes)
        .trails()
        .map((rows) => rows.map(([, x, y, z]) => vec3(x, y, z)))
    : [];
}

/**
 * Makes the set of remote entities of one game world, and draws each where it is now. Every option is optional.
 *
 * @example
 * const remotes = createRemotes({ latency: 50 });
 * remotes.receive('rival', { position: [3, 0, 40] }, performance.now()); // for each snapshot
 * remotes.update(performance.now()); // in each frame
 * console.log(remotes.pose('rival')?.position);
 */
export function createRemotes<Data = unknown>(options: RemotesOptions = {}): Remotes<Data> {
  checkOptions('createRemotes', options, remotesRules());
  const { routes = createRoutes() } = options;
  let ridden: Routes | undefined;
  function ridersRoutes(): Routes {
    ridden ??= createRoutes();
    return ridden;
  }
  const defaults = { predictor: routeMemory(), convergence: spring(), routes, ridersRoutes };
  return { routes, ...createPredictingKernel<Data>(options, defaults, (kind, all) => worldLines(kind, all, routes)) };
}

/**
 * Makes a set of remote entities that are only interpolated: each is drawn a little in the past, on a smooth curve
 * through its snapshots. It has the verbs of `createRemotes`, needs no clock or latency, and is a far smaller download.
 *
 * @example
 * const remotes = createInterpolator();
 * remotes.receive('rival', { position: [3, 0, 40] }, performance.now()); // for each snapshot
 * remotes.update(performance.now()); // in each frame
 * console.log(remotes.pose('rival')?.position);
 */
export function createInterpolator<Data = unknown>(options: InterpolatorOptions = {}): Interpolator<Data> {
  checkOptions('createInterpolator', options, interpolatorRules());
  return createKernel<Data>(options, {
    entityRules: BASIC_ENTITY_RULES,
    createPlayback: (context) => new InterpolationPlayback(context),
  }).remotes;
}

/**
 * The defaults, spelled out: for whatever steers, and points where it goes.
 *
 * @example
 * remotes.configure('kart', vehicle());
 */
export const vehicle = (): EntityOptions => ({
  predictor: routeMemory(),
  sendsOnChange: false,
  faceTravel: true,
});

/**
 * For walkers, who stop and turn on the spot, and whose games often send nothing while they stand.
 *
 * @example
 * const remotes = createRemotes({ ...character(), delay: 'auto' });
 */
export const character = (): EntityOptions => ({
  predictor: routeMemory(),
  sendsOnChange: true,
  faceTravel: false,
});

/**
 * For things in free flight. They teach the route memory nothing.
 *
 * @example
 * remotes.configure('ball', projectile({ gravity: [0, -9.81, 0] }));
 */
export const projectile = (options?: BallisticOptions): EntityOptions => ({
  predictor: ballistic(options),
  sendsOnChange: false,
  faceTravel: true,
});
