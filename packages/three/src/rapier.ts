import type { EntityId, Pose, Vec3 } from '@ghostline/core';
import type { PoseWriter } from '@ghostline/core/adapter';
import { checkBindOptions, demand } from '@ghostline/core/internal/check';
import { BodyPath, type Frame, internalsOf, type Placement } from '@ghostline/core/internal/instances';
import type { BindOptions, Ghosts, InterpolatedGhosts } from './ghosts.js';
import { isRapierBody, type RapierBody } from './rapier-body.js';

/** Rapier's `RigidBodyType.KinematicPositionBased`. */
const KINEMATIC = 2;
const ZERO: Vec3 = { x: 0, y: 0, z: 0 };

interface Driver {
  follow(pose: Pose, frame: Frame): void;
  step(seconds: number): void;
  release(): void;
}

/** By the ghosts that they were bound through. */
const drivers = /*@__PURE__*/ new WeakMap<object, Map<RapierBody, Driver>>();

function rapierDriver(body: RapierBody, turns: boolean): Driver {
  const path = new BodyPath();
  let type = KINEMATIC;

  /** The game may have changed the type since. */
  function hold(): void {
    if (body.bodyType() === KINEMATIC) return;
    type = body.bodyType();
    body.setBodyType(KINEMATIC, true);
  }

  function place({ position, rotation }: Placement): void {
    body.setTranslation(position, false);
    if (turns) body.setRotation(rotation, false);
  }

  /** Rapier takes the body's velocity in the next step from this. */
  function aimAt({ position, rotation }: Placement): void {
    body.setNextKinematicTranslation(position);
    if (turns) body.setNextKinematicRotation(rotation);
  }

  hold();
  return {
    follow(pose: Pose, frame: Frame): void {
      hold();
      path.follow(pose, frame, pose);
      // This serves a game that takes one step in each frame. `step` replaces it in any other.
      place(path.lastDrawn);
      aimAt(pose);
    },
    step(seconds: number): void {
      if (!path.hasStarted || !body.isValid()) return;
      path.step(1000 * seconds);
      place(path.from);
      aimAt(path.to);
    },
    release(): void {
      if (!body.isValid()) return;
      if (path.hasStarted) place(path.drawn);
      body.setBodyType(type, true);
      body.setLinvel(ZERO, true);
      body.setAngvel(ZERO, true);
    },
  };
}

/**
 * Has a Rapier rigid body follow an entity: it pushes and carries other bodies, and nothing pushes it. It is kinematic
 * until `ghosts.unbind(body)` gives it back at rest. Step the world after `ghosts.update()`.
 *
 * @example
 * ghosts.bind('ann', car);
 * bindBody(ghosts, 'ann', carBody);
 */
export function bindBody(
  ghosts: Ghosts | InterpolatedGhosts,
  id: EntityId,
  body: RapierBody,
  options: Pick<BindOptions, 'rotation'> = {},
): void {
  const [bindings, , frame] = internalsOf<RapierBody>(ghosts, 'bindBody');
  demand(isRapierBody(body) && body.isValid(), 'the body to bind', 'a 3D Rapier RigidBody that is in a world', body);
  checkBindOptions('bindBody', options);
  const write: PoseWriter = (pose: Pose): void => {
    if (body.isValid()) driver.follow(pose, frame);
    else bindings.unbind(body);
  };
  // First, so that an earlier binding gives the body its own type back.
  bindings.bind(id, body, write);
  const driver = rapierDriver(body, options.rotation ?? true);
  const bound = drivers.get(bindings) ?? new Map<RapierBody, Driver>();
  drivers.set(bindings, bound.set(body, driver));
  write.release = (): void => {
    bound.delete(body);
    driver.release();
  };
}

/**
 * Gives each body from `bindBody` its move for the next physics step, which lasts `timestep` seconds. Call it before
 * every `world.step()`, unless you take exactly one step in each frame.
 *
 * @example
 * stepBodies(ghosts, world.timestep);
 * world.step();
 */
export function stepBodies(ghosts: Ghosts | InterpolatedGhosts, timestep: number): void {
  const [bindings] = internalsOf<RapierBody>(ghosts, 'stepBodies');
  demand(
    Number.isFinite(timestep) && timestep >= 0 && timestep <= 1,
    'the timestep',
    'a number of seconds, 0 to 1',
    timestep,
  );
  if (timestep > 0) for (const driver of drivers.get(bindings)?.values() ?? []) driver.step(timestep);
}
