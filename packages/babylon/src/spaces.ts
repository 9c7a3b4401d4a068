import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { enterSpace } from '@ghostline/core/internal/instances';

export function worldMatrixOf(node: Node): Matrix {
  // Computing it would otherwise fit a mesh's bounds to every thin instance. Their writers do that once, afterwards.
  const mesh = (node as Mesh).hasThinInstances && !(node as Mesh).doNotSyncBoundingInfo && (node as Mesh);
  if (mesh) mesh.doNotSyncBoundingInfo = true;
  // Forced only if something has moved, as computing it makes garbage. Unforced, it misses a move within the frame.
  const world = node.computeWorldMatrix(!node.isSynchronized());
  if (mesh) mesh.doNotSyncBoundingInfo = false;
  return world;
}

/**
 * The nodes in whose space poses are written: the parents of bound nodes, and the meshes of bound instances.
 * Animations, physics and the game's own code run after the poses are written, and may move them.
 */
export class Spaces {
  /** Each one's `updateFlag` as of the last pass, and the last frame in which it was used. */
  private readonly known = new Map<Node, { flag: number; frame: number }>();
  private frame = 0;
  private isRewriting = false;
  private hasMoved = false;

  /** Has `localize` work in a node's space, or the world's. Returns false if there is nothing to write there. */
  enter(node: Node | null): boolean {
    if (!node) return !this.isRewriting && enterSpace(Matrix.IdentityReadOnly.m);
    const world = worldMatrixOf(node);
    const space = this.known.get(node) ?? { flag: -1, frame: 0 };
    space.frame = this.frame;
    this.known.set(node, space);
    return !(this.isRewriting && space.flag === world.updateFlag) && enterSpace(world.m);
  }

  /** Runs the frame's first pass, in which every pose is written. */
  write(pass: () => void): void {
    this.frame++;
    pass();
    this.known.forEach(this.remember, this);
  }

  /** Runs a pass only if a space has moved since the last, and lets it write only in those that have. */
  rewrite(pass: () => void): void {
    this.hasMoved = false;
    this.known.forEach(this.check, this);
    if (!this.hasMoved) return;
    this.isRewriting = true;
    try {
      pass();
    } finally {
      this.isRewriting = false;
    }
    this.known.forEach(this.remember, this);
  }

  clear(): void {
    this.known.clear();
  }

  private remember(space: { flag: number; frame: number }, node: Node): void {
    if (space.frame === this.frame) space.flag = worldMatrixOf(node).updateFlag;
    else this.known.delete(node);
  }

  private check({ flag }: { flag: number }, node: Node): void {
    this.hasMoved ||= !node.isDisposed() && worldMatrixOf(node).updateFlag !== flag;
  }
}
