import type { Pose } from '@ghostline/core';
import { BodyPath, type Frame, placement } from '@ghostline/core/internal/instances';
import type { Math as Maths, Physics } from 'phaser';
import type { Movable } from '../movable.js';
import type { BodyDriver } from './driver.js';

/** Direct control takes a body's move, and so its riders', to start at `autoFrame`. Phaser's types leave that out. */
type ArcadeBody = Physics.Arcade.Body & { autoFrame: Maths.Vector2 };

/** A circle is pushed even when immovable, unless `pushable` is off too. Only a body that `moves` carries riders. */
const HELD = {
  directControl: true,
  immovable: true,
  pushable: false,
  moves: true,
  allowGravity: false,
  allowRotation: false,
};
const SETTINGS = /*@__PURE__*/ Object.keys(HELD) as (keyof typeof HELD)[];

const origin = /*@__PURE__*/ placement();

export function arcadeDriver(object: Movable, given: Physics.Arcade.Body): BodyDriver {
  const body = given as ArcadeBody;
  const { events } = object.scene.sys;
  const { update } = body;
  const settings = { ...HELD };
  const path = new BodyPath();
  /** From the object's origin to the body's corner. It is no part of the path, as a flip or a new size is no move. */
  const offset = body.position.clone();
  const frameStart = body.position.clone();
  let hasStepped = false;

  /** Stands in for the body's own `update`: Arcade has no event before a step, and resets the body before the first. */
  function step(seconds: number): void {
    const { world, position, autoFrame, velocity } = body;
    if (path.hasStarted) {
      path.step(1000 * seconds * (world.fixedStep ? world.timeScale : 1));
      position.set(path.to.position.x, path.to.position.y).add(offset);
      autoFrame.set(path.from.position.x, path.from.position.y).add(offset);
    } else autoFrame.copy(position);
    if (!hasStepped) frameStart.copy(autoFrame);
    hasStepped = true;
    update.call(body, seconds);
    body.setVelocity(path.velocity.x, path.velocity.y);
    body.angle = Math.atan2(velocity.y, velocity.x);
    body.prev.copy(autoFrame);
    // Otherwise Arcade would add the move to the Game Object, which has made it already.
    body.prevFrame.copy(position);
  }

  /** A game that calls `collide` in its own `update` does so once for all the frame's steps. */
  function afterSteps(): void {
    // Phaser 3.70 measures from `prev`.
    if (hasStepped) body.prev.copy(body.autoFrame.copy(frameStart));
    hasStepped = false;
  }

  body.update = step;
  events.on('update', afterSteps);
  return {
    hold(): void {
      for (const name of SETTINGS) {
        if (body[name] === HELD[name]) continue;
        settings[name] = body[name];
        body[name] = HELD[name];
      }
    },
    follow(pose: Pose, frame: Frame): void {
      body.updateFromGameObject();
      const { x, y } = body.transform as Maths.Vector2;
      origin.position.x = x;
      origin.position.y = y;
      offset.set(body.x - x, body.y - y);
      // Here a move gives no speed to what it hits, so a small pop can take its riders along.
      path.follow(pose, frame, origin, Math.min(body.width, body.height));
      body.prevFrame.copy(body.position);
    },
    release(): void {
      events.off('update', afterSteps);
      Object.assign(body, settings, { update }).setVelocity(0, 0);
      body.autoFrame.copy(body.position);
    },
  };
}
