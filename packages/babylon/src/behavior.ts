import type { Behavior } from '@babylonjs/core/Behaviors/behavior.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { EntityId } from '@ghostline/core';
import type { BindOptions, Ghosts } from './ghosts.js';

/** Makes its node follow a remote entity, as `ghosts.bind` does. */
export class GhostBehavior implements Behavior<TransformNode> {
  readonly name: string = 'Ghost';
  attachedNode: TransformNode | null = null;

  constructor(
    readonly ghosts: Pick<Ghosts, 'bind' | 'unbind'>,
    readonly id: EntityId,
    private readonly options: Pick<BindOptions, 'rotation'> = {},
  ) {}

  init(): void {}

  attach(node: TransformNode): void {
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
