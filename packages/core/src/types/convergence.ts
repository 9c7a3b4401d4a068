import type { Motion, Trajectory } from '../math/motion.js';

/** The moment at which an entity's trajectory changed. The object is reused: copy what you keep. */
export interface Correction {
  /** The draw time of the change, in ms. */
  time: number;
  /** What was being drawn at that time. */
  from: Motion;
  /** The new trajectory, by draw time. It can be sampled until the next correction. */
  to: Trajectory;
  /** How old the snapshot behind the new trajectory is, in ms. */
  age: number;
  /** The usual time between this entity's snapshots, in ms. */
  interval: number;
  /** The mean size of the entity's own recent acceleration, per second squared: a scale for what looks natural. */
  agility: number;
  /** The same for its hardest manoeuvres: the acceleration that it exceeds about one time in fifty. */
  peakAgility: number;
  /** The tracker's `urgency`, from 0 to 1. */
  urgency: number;
}

/** Smooths one entity. A spawn or a teleport is drawn at once, without it, until the next correction. */
export interface Blend {
  /** Called just before the trajectory changes, for a blend that needs more of the old one than its present motion. */
  depart?(time: number, drawn: Trajectory): void;
  /** Called just after the trajectory has changed. */
  start(correction: Correction): void;
  /**
   * Turns `motion`, which holds the new trajectory at `time`, into what is drawn. `time` is never before the
   * correction's. The answer must not depend on earlier calls.
   */
  apply(time: number, motion: Motion): void;
}

/** Takes the drawn motion onto a new trajectory. One convergence can serve any number of entities. */
export interface Convergence {
  /** For messages and reports. */
  readonly name: string;
  /** Called once for each entity. */
  createBlend(): Blend;
}
