/** An entity that has kept to a guide for this long is not there by chance. */
export const SECONDS_TO_LOYALTY = 3;

/**
 * An idea of where an entity will go: along a route, along the course, or round its present turn. It speaks of the
 * entity that is in the workspace, and its properties hold once it has been prepared or recalled for that one.
 */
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
  /** The weights that its terms start with, and the standard deviation of each. */
  readonly priors: Float32Array;
  readonly doubts: Float32Array;
  /** Lines itself up with a new snapshot. Returns how well it fits, from 0 (it has nothing to say) to 1. */
  prepare(): number;
  /** Lines itself up as it last was for this entity. */
  recall(): void;
  /** Fills in the probe for its time, which can be a little below 0. */
  sample(): void;
  /**
   * Fills in the terms of its variants, which are other readings of the same idea: how far each would be from the
   * latest sample, on the axes of the frame. Each must leave from where the entity is, as it moves.
   */
  vary(): void;
  /** Moves the probe's position to where the entity can be, whichever guides it came from. */
  confine?(): void;
  /** Called for a snapshot of an entity at rest, in place of `prepare`. */
  rest?(): void;
}
