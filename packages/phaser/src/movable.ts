import { GameObjects } from 'phaser';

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

/** It holds until the next call. */
export const worldMatrixOf = (object: Movable): GameObjects.Components.TransformMatrix =>
  (object as GameObjects.Container).getWorldTransformMatrix(world, scratch);
