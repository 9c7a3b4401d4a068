import type { Pose } from '@ghostline/core';
import type { Frame } from '@ghostline/core/internal/instances';

/** A physics body while its entity drives it: it pushes others, and nothing pushes it. */
export interface BodyDriver {
  /** Takes the body out of the simulation's hands. It is called in each frame, as the game may have undone that. */
  hold(): void;
  /** Tells the body that its Game Object has been put on the frame's pose. */
  follow(pose: Pose, frame: Frame): void;
  /** Gives the body back to the simulation, at rest and with the settings that the game gave it. */
  release(): void;
}
