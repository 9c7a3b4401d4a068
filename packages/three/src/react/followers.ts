import type { EntityId, Pose } from '@ghostline/core';
import { internalsOf } from '@ghostline/core/internal/instances';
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
  readonly #spawned: ReadonlySet<string>;
  readonly #boundPoses = new Map<Follower, Pose | undefined>();

  constructor(ghosts: InterpolatedGhosts) {
    this.ghosts = ghosts;
    [, , , this.#spawned] = internalsOf(ghosts);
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
    this.#bindNewLives();
    this.ghosts.update();
    for (const [{ id, object, visible }, boundPose] of this.#boundPoses) {
      // A life that began within this update is not bound until the next.
      object.visible = visible && this.#spawned.has(String(id)) && boundPose === this.ghosts.pose(id);
    }
  }

  #bindNewLives(): void {
    for (const [follower, boundPose] of this.#boundPoses) {
      const { id, object, rotation } = follower;
      const pose = this.ghosts.pose(id);
      if (!pose || pose === boundPose) continue;
      this.ghosts.bind(id, object, { rotation });
      this.#boundPoses.set(follower, pose);
    }
  }
}
