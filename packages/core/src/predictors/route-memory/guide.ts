import type { Vec3 } from '../../math/vector.js';
import type { Motion } from '../predictor.js';
import type { Present } from './present.js';

export const VARIANTS = 3;

/** An idea of where an entity will go: along a route, along the course, or round its present turn. */
export interface Guide {
  readonly name: string;
  /** Its error beside plain reckoning's, until that has been measured. */
  readonly promise: number;
  /** How long it can be trusted without a new snapshot, in ms. */
  readonly horizon: number;
  /** The seconds in which the entity is expected to fall in with it: in speed, and in line. */
  readonly paceLife: number;
  readonly lineLife: number;
  /** The weights that its terms start with, along it, across it and out of the plane. See `Forecaster`. */
  readonly priors: readonly (readonly number[])[];
  /** Lines itself up with the entity. Returns how well it fits, from 0 (it has nothing to say) to 1. */
  prepare(present: Present): number;
  /** Its motion `t` seconds after the snapshot. `t` can be a little below 0. */
  sample(t: number, out: Motion): void;
  /** Writes how far other readings of the same idea would put it from `motion`, its sample at `t`. */
  vary?(t: number, motion: Motion, out: readonly Vec3[]): void;
}
