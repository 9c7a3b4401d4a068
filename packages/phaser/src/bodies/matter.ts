import type { Pose } from '@ghostline/core';
import {
  angleAbout,
  BodyPath,
  type Frame,
  fromAxisAngle,
  placement,
  turnBetween,
} from '@ghostline/core/internal/instances';
import type { Physics } from 'phaser';
import type { BodyDriver } from './driver.js';
import { shiftPassengers, wakeWithin } from './matter-neighbours.js';

type Body = MatterJS.BodyType & { deltaTime: number };

/** Matter's velocities are per step of this many ms. */
const BASE_STEP = 1000 / 60;
const Z = { x: 0, y: 0, z: 1 };

const drawn = /*@__PURE__*/ placement();
const turn = { x: 0, y: 0, z: 0 };
const shift = { x: 0, y: 0 };

/** A Matter object's position is its body's. So the body leaves the pose for each step, and returns to it afterwards. */
export function matterDriver(object: Physics.Matter.Image): BodyDriver {
  const body = object.body as Body;
  const { world } = object;
  const path = new BodyPath();
  const shown = { x: 0, y: 0, rotation: 0 };
  /** As of its last step. */
  const lastBounds = { min: { ...body.bounds.min }, max: { ...body.bounds.max } };
  let wasStatic = true;
  let isInStep = false;

  function wakeNeighbours(): void {
    // Those that it leaves too, which may have lost their floor.
    wakeWithin(world, lastBounds);
    wakeWithin(world, body.bounds);
    Object.assign(lastBounds.min, body.bounds.min);
    Object.assign(lastBounds.max, body.bounds.max);
  }

  function beforeStep(): void {
    const { timing, enableSleeping } = world.engine;
    const delta = (timing as typeof timing & { lastDelta: number }).lastDelta;
    if (!path.hasStarted || !(delta > 0) || object.body !== body) return;
    path.step(delta / timing.timeScale);
    const { from, to } = path;
    shown.x = object.x;
    shown.y = object.y;
    shown.rotation = object.rotation;
    isInStep = true;
    object.setPosition(to.position.x, to.position.y).setRotation(angleAbout(to.rotation, Z));
    // A static body is not moved by its velocity, but what it touches takes it up.
    const covered = path.duration || delta;
    const x = (to.position.x - from.position.x) / covered;
    const y = (to.position.y - from.position.y) / covered;
    body.deltaTime = delta;
    object.setVelocity(BASE_STEP * x, BASE_STEP * y);
    object.setAngularVelocity((BASE_STEP * turnBetween(turn, from.rotation, to.rotation).z) / covered);
    shift.x = (covered - delta) * x;
    shift.y = (covered - delta) * y;
    if (Math.abs(shift.x) + Math.abs(shift.y) > 1e-6) shiftPassengers(world, body, shift);
    if (enableSleeping && path.hasMoved) wakeNeighbours();
  }

  function showVelocity(): void {
    object.setVelocity((path.velocity.x * BASE_STEP) / 1000, (path.velocity.y * BASE_STEP) / 1000);
  }

  function afterStep(): void {
    if (isInStep && object.body === body) {
      object.setPosition(shown.x, shown.y).setRotation(shown.rotation);
      showVelocity();
    }
    isInStep = false;
  }

  world.on('beforeupdate', beforeStep).on('afterupdate', afterStep);
  return {
    hold(): void {
      if (body.isStatic) return;
      wasStatic = false;
      object.setStatic(true);
    },
    follow(pose: Pose, frame: Frame): void {
      drawn.position.x = object.x;
      drawn.position.y = object.y;
      fromAxisAngle(drawn.rotation, Z, object.rotation);
      path.follow(pose, frame, drawn);
      showVelocity();
    },
    release(): void {
      world.off('beforeupdate', beforeStep).off('afterupdate', afterStep);
      if (world.engine.enableSleeping) wakeNeighbours();
      if (object.body !== body) return;
      object.setVelocity(0, 0).setAngularVelocity(0);
      if (!wasStatic) object.setStatic(false);
    },
  };
}
