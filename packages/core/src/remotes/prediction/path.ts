import type { Motion, Trajectory } from '../../math/motion.js';
import { Instant, type SenderClock } from '../../timing/index.js';
import type { Tracker } from '../../types/predictor.js';
import type { Collisions } from './collisions.js';
import type { Delay } from './delay.js';
import { Timeout } from './timeout.js';

/** Not the frame's own, as a blend may sample the path in the middle of one. */
const asked = new Instant();

/** An entity's trajectory by draw time, with no smoothing: its tracker, seen through the game's walls, its clock, its delay and its timeout. */
export class Path implements Trajectory {
  tracker!: Tracker;
  /** Absent for an entity that is drawn at the present, and for a tracker that chooses its own moment. */
  delay: Delay | undefined;
  /** Present if the game's walls apply to the tracker's forecast. */
  collisions: Collisions | undefined;
  readonly timeout = new Timeout();
  readonly #clock: SenderClock;

  constructor(clock: SenderClock) {
    this.#clock = clock;
  }

  /** Sets all the instant's times from its `drawTime`. */
  readTime(instant: Instant): void {
    this.#clock.read(instant);
    this.delay?.read(instant);
    this.timeout.ease(instant);
  }

  /** The moment on the timeline that is shown at a draw time. */
  shownAt(drawTime: number): number {
    asked.drawTime = drawTime;
    this.readTime(asked);
    return asked.shownTime;
  }

  /** Writes the motion at an instant whose times have been read. */
  sampleAt(instant: Instant, out: Motion): void {
    const forecast = this.collisions ?? this.tracker;
    if (this.delay) this.delay.sample(instant, forecast, out);
    else forecast.sample(instant.easedTime, out);
    out.velocity.x *= instant.rate;
    out.velocity.y *= instant.rate;
    out.velocity.z *= instant.rate;
  }

  sample(drawTime: number, out: Motion): void {
    asked.drawTime = drawTime;
    this.readTime(asked);
    this.sampleAt(asked, out);
  }
}
