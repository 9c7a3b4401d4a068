import { type Vec3, vec3 } from './vector.js';

/** Where something is, and how it moves, per second. */
export interface Motion {
  /** In the world, in the game's unit. */
  position: Vec3;
  /** Per second. */
  velocity: Vec3;
}

/** A motion for any time. */
export interface Trajectory {
  /** Writes the motion at `time` (ms) into `out`. The answer must not depend on earlier calls. */
  sample(time: number, out: Motion): void;
}

export const motion = (): Motion => ({ position: vec3(), velocity: vec3() });
