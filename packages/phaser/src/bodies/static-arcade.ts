import type { GameObjects, Physics } from 'phaser';
import { type Movable, worldMatrixOf } from '../movable.js';
import type { BodyDriver } from './driver.js';

/** Phaser 3 has a Set of its own. */
const isInWorld = (body: Physics.Arcade.StaticBody): boolean => {
  const bodies = body.world.staticBodies as Set<unknown> | { contains(body: unknown): boolean };
  return 'has' in bodies ? bodies.has(body) : bodies.contains(body);
};

/** From the start of an object's box to its origin, along one axis. */
const inset = (size: number, origin: number, scale: number): number =>
  Math.abs(size) * (scale < 0 ? 1 - origin : origin);

/** The body's own `reset` needs a method that a Container lacks, and takes a turned object's corner for the box's. */
export function staticArcadeDriver(object: Movable, body: Physics.Arcade.StaticBody): BodyDriver {
  return {
    hold(): void {},
    follow(): void {
      const { displayWidth, displayHeight, originX = 0, originY = 0, scaleX, scaleY } = object as GameObjects.Sprite;
      const { tx, ty } = worldMatrixOf(object);
      const x = tx - inset(displayWidth || body.width, originX, scaleX) + body.offset.x;
      const y = ty - inset(displayHeight || body.height, originY, scaleY) + body.offset.y;
      if (!body.world || (x === body.x && y === body.y)) return;
      // These setters file the body anew in the world's tree, where a disabled one must not be.
      if (isInWorld(body)) {
        body.x = x;
        body.y = y;
      } else body.position.set(x, y);
      body.updateCenter();
    },
    release(): void {},
  };
}
