import { type Motion, motion, type Trajectory } from '../../math/motion.js';
import type { Instant } from '../../timing/index.js';
import type { Blend, Convergence, Correction } from '../../types/convergence.js';
import type { Estimator } from './estimator.js';
import type { Path } from './path.js';

/** Serves each entity in turn. */
const correction: Correction = {
  time: 0,
  from: motion(),
  to: { sample(): void {} },
  age: 0,
  interval: 0,
  agility: 0,
  peakAgility: 0,
  urgency: 0,
};

/** The convergence stage: the blend that takes what is drawn onto each new trajectory. */
export class Smoothing {
  /** False from a spawn or a jump until the next correction. */
  isBlending = false;
  #convergence: Convergence | false = false;
  #blend: Blend | undefined;
  #correctedAt = 0;

  configure(convergence: Convergence | false): void {
    if (convergence !== this.#convergence) this.#blend = convergence ? convergence.createBlend() : undefined;
    this.#convergence = convergence;
  }

  /** Shows the blend what has been drawn, before the trajectory changes. */
  prepare(drawTime: number, drawn: Trajectory): void {
    this.#blend?.depart?.(drawTime, drawn);
  }

  /** Starts from the motion that was drawn at `drawTime`, towards the path of a snapshot of that age. */
  start(drawTime: number, from: Motion, path: Path, age: number, interval: number, estimator: Estimator): void {
    this.isBlending = this.#blend !== undefined;
    this.#correctedAt = correction.time = drawTime;
    correction.from = from;
    correction.to = path;
    correction.age = Math.max(0, age);
    correction.interval = interval;
    correction.agility = estimator.agility;
    correction.peakAgility = estimator.peakAgility;
    correction.urgency = path.tracker.urgency ?? 0;
    this.#blend?.start(correction);
  }

  /** Turns the path's motion at that instant into what is drawn. */
  apply(instant: Instant, out: Motion): void {
    if (this.isBlending) this.#blend?.apply(Math.max(instant.drawTime, this.#correctedAt), out);
  }
}
