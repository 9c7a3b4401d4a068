import type { Pose } from '@ghostline/core';
import type { PoseWriter } from '@ghostline/core/adapter';
import { GameObjects } from 'phaser';
import { type BodyDriver, bodyDriver } from './bodies.js';

/** A Game Object that has a position: a Sprite, an Image, a Container, a Text, a Shape and so on. */
export type Movable = GameObjects.GameObject & {
  /** In pixels from the left of its Container, or of the world. */
  x: number;
  /** In pixels from the top of its Container, or of the world. */
  y: number;
  /** In radians, clockwise. */
  rotation: number;
};

const world = /*@__PURE__*/ new GameObjects.Components.TransformMatrix();
const scratch = /*@__PURE__*/ new GameObjects.Components.TransformMatrix();

/** Puts one entity's poses on one Game Object and its body. */
export class Follower {
  private body: Movable['body'] = null;
  private driver: BodyDriver | undefined;

  constructor(
    readonly id: string,
    private readonly object: Movable,
    private readonly turns: boolean,
  ) {}

  readonly write: PoseWriter = (pose: Pose): void => {
    const { object } = this;
    let { x, y } = pose.position;
    let { angle } = pose;
    if (object.parentContainer) {
      const { a, b, c, d, tx, ty } = object.parentContainer.getWorldTransformMatrix(world, scratch);
      const determinant = a * d - b * c;
      if (!determinant) return;
      const right = x - tx;
      const down = y - ty;
      x = (d * right - c * down) / determinant;
      y = (a * down - b * right) / determinant;
      // Through the matrix as a direction, so that it is right in a mirrored or stretched Container too.
      const cos = Math.cos(angle) / determinant;
      const sin = Math.sin(angle) / determinant;
      angle = Math.atan2(a * sin - b * cos, d * cos - c * sin);
    }
    this.holdBody();
    object.x = x;
    object.y = y;
    if (this.turns) object.rotation = angle;
    this.driver?.follow(pose);
  };

  releaseBody(): void {
    this.driver?.release();
  }

  /** Takes over the object's body. A game may give it one, or another one, after binding it. */
  holdBody(): void {
    if (this.object.body === this.body) return;
    this.body = this.object.body;
    this.driver = bodyDriver(this.object);
  }
}
