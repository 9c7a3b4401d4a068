import type { EntityId, Pose } from '@ghostline/core';
import type { Object3D } from 'three';
import type { InterpolatedGhosts } from '../ghosts.js';

/** An object that follows an id for as long as it is mounted. */
export interface Follower {
  readonly id: EntityId;
  readonly object: Object3D;
  readonly rotation: boolean;
  readonly visible: boolean;
}

/**
 * Removing an entity unbinds its objects, and its id can be back before React has heard of either. So each object is
 * bound anew for each life of its id, which its own pose object tells apart.
 */
export class Followers {
  readonly ghosts: InterpolatedGhosts;
  readonly #boundPoses = new Map<Follower, Pose | undefined>();

  constructor(ghosts: InterpolatedGhosts) {
    this.ghosts = ghosts;
  }

  /** Returns the function that takes it off again. */
  add(follower: Follower): () => void {
    this.#boundPoses.set(follower, undefined);
    return () => {
      this.#boundPoses.delete(follower);
      this.ghosts.unbind(follower.object);
    };
  }

  update(): void {
    this.ghosts.update();
    // A life can begin within an update, so only afterwards is it known what to bind.
    if (this.#bindNewLives()) this.ghosts.update();
  }

  #bindNewLives(): boolean {
    let hasBound = false;
    for (const follower of this.#boundPoses.keys()) {
      const { id, object, rotation, visible } = follower;
      const pose = this.ghosts.pose(id);
      object.visible = visible && pose !== undefined;
      if (!pose || pose === this.#boundPoses.get(follower)) continue;
      this.ghosts.bind(id, object, { rotation });
      this.#boundPoses.set(follower, pose);
      hasBound = true;
    }
    return hasBound;
  }
}
