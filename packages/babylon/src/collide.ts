import type { Node } from '@babylonjs/core/node.js';
import type { Vec3 } from '@ghostline/core';
import type { CollideOptions as BaseOptions, Collide } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import { createCollide, raySweep } from '@ghostline/core/internal/collide';
import { LevelRays } from './level-rays.js';

/** The options of `collideWithMeshes`. Sizes and offsets are in the snapshots' space. */
export interface CollideOptions extends BaseOptions {
  /** That of the snapshots, as given to `createGhosts`. If it is wrong, the walls are mirrored. Default: the scene's. */
  handedness?: 'left' | 'right';
}

/**
 * Makes the option `collide` from a level: every enabled mesh in or under these nodes, visible and pickable or not.
 * The body is an ellipsoid. An array is read on each use, so the level can change.
 *
 * @example
 * ghosts.configure({ collide: collideWithMeshes(level, { size: 1, bounce: 0.6 }) });
 */
export function collideWithMeshes(level: Node | readonly Node[], options: CollideOptions): Collide {
  const roots = (Array.isArray(level) ? level : [level]) as readonly Node[];
  for (const root of roots) {
    const isNode = typeof root?.getDescendants === 'function';
    demand(isNode, 'the level of collideWithMeshes', 'a Node, or an array of them', root);
  }
  const { handedness, ...rest } = options ?? {};
  demand([undefined, 'left', 'right'].includes(handedness), 'the option "handedness"', '"left" or "right"', handedness);
  const rays = new LevelRays();
  const collide = createCollide('collideWithMeshes', 3, raySweep(rays.cast), rest);
  return (from: Readonly<Vec3>, to: Vec3, velocity: Vec3, id: string): void => {
    const isMirrored = handedness && (handedness === 'right') !== roots[0]?.getScene().useRightHandedSystem;
    rays.gather(roots, isMirrored ? -1 : 1);
    collide(from, to, velocity, id);
  };
}
