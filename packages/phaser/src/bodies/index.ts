// While an object is bound, a driver has its physics body follow it. `arcade.ts` and `matter.ts` move the body within
// each physics step, so that it pushes and carries others; `matter-neighbours.ts` does to those what Matter does not.
// `static-arcade.ts` only keeps a body with its object.
import type { Physics } from 'phaser';
import type { Movable } from '../movable.js';
import { arcadeDriver } from './arcade.js';
import type { BodyDriver } from './driver.js';
import { matterDriver } from './matter.js';
import { staticArcadeDriver } from './static-arcade.js';

export type { BodyDriver } from './driver.js';

/** Takes over the object's Arcade or Matter body, if it has one. */
export function bodyDriver(object: Movable): BodyDriver | undefined {
  const { body } = object;
  if (!body) return undefined;
  if ('setStatic' in object) return matterDriver(object as Physics.Matter.Image);
  if ('directControl' in body) return arcadeDriver(object, body as Physics.Arcade.Body);
  return 'physicsType' in body ? staticArcadeDriver(object, body as Physics.Arcade.StaticBody) : undefined;
}
