import type { Course, Vec3 } from '@ghostline/core';

/** The true state after one tick. */
export interface Truth {
  time: number;
  position: Vec3;
  velocity: Vec3;
  rotation: number;
  teleport: boolean;
}

/** A floor that can be jumped through from below. */
export interface Platform {
  left: number;
  right: number;
  height: number;
}

/** A track, which is seen from above, or platforms, floor first, from the side. Lengths are in metres. */
export type Level = { course: Course; width: number } | { course?: undefined; platforms: Platform[] };

/** What the ghosts follow: a car or a character. */
export interface Mover {
  readonly name: 'car' | 'character';
  readonly level: Level;
  step(): Truth;
}
