import type { Vec3 } from '../../math/vector.js';
import type { Motion } from '../predictor.js';
import type { Present } from './present.js';

/** An entity that has kept to a guide for this long is not there by chance. */
export const SECONDS_TO_LOYALTY = 3;

/** An idea of where an entity will go: along a route, along the course, or round its present turn. */
export interface Guide {
  readonly name: string;
  /** Its error beside plain reckoning's, until that has been measured. */
  readonly promise: number;
  /** From 0 to 1: how far the entity has shown that it keeps to it, beyond the lead at which it is graded. */
  readonly loyalty: number;
  /** How long it can be trusted without a new snapshot, in ms. */
  readonly horizon: number;
  /** The seconds in which the entity is expected to fall in with it: in speed, and in line. */
  readonly paceLife: number;
  readonly lineLife: number;
  /** The weights that its terms start with, along it, across it and out of the plane. */
  readonly priors: readonly (readonly number[])[];
  /** The standard deviation of each of those weights. */
  readonly doubts: readonly number[];
  /** Lines itself up with the entity. Returns how well it fits, from 0 (it has nothing to say) to 1. */
  prepare(present: Present): number;
  /** Its motion `t` seconds after the snapshot. `t` can be a little below 0. */
  sample(t: number, out: Motion): void;
  /** Writes how far three other readings of the same idea would put it from `motion`, its latest sample, at `t`. */
  vary(t: number, motion: Motion, out: readonly Vec3[]): void;
}
