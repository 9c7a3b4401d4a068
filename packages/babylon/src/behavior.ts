import type { Behavior } from '@babylonjs/core/Behaviors/behavior.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { EntityId } from '@ghostline/core';
import type { BindOptions, Ghosts } from './ghosts.js';

/**
 * Makes its node follow a remote entity, as `ghosts.bind` does.
 *
 * @example
 * car.addBehavior(new GhostBehavior(ghosts, 'ann'));
 */
export class GhostBehavior implements Behavior<TransformNode> {
  readonly name: string = 'Ghost';
  attachedNode: TransformNode | null = null;

  constructor(
    /** The remote entities, from `createGhosts`. */
    readonly ghosts: Pick<Ghosts, 'bind' | 'unbind'>,
    /** The entity that the node follows. */
    readonly id: EntityId,
    private readonly options: Pick<BindOptions, 'rotation'> = {},
  ) {}

  init(): void {}

  attach(node: TransformNode): void {
    // Older versions attach once the scene has loaded, even to a node that was disposed meanwhile.
    if (node.isDisposed()) return;
    // A behavior has one node, and a node follows one entity.
    this.attachedNode?.removeBehavior(this);
    const earlier = node.behaviors.find((other) => other instanceof GhostBehavior && other.attachedNode);
    if (earlier) node.removeBehavior(earlier);
    this.ghosts.bind(this.id, node, this.options);
    this.attachedNode = node;
  }

  detach(): void {
    if (this.attachedNode) this.ghosts.unbind(this.attachedNode);
    this.attachedNode = null;
  }
}
