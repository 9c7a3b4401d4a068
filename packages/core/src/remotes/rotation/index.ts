// Rotation, for the predicting playback. `heading.ts` predicts it, with `travel.ts` to tell a body that points where it
// goes, and `steering.ts` to turn one with its path. `turning.ts` follows that prediction at a believable speed.
import { motion } from '../../math/motion.js';
import { makeUnit, type Quat } from '../../math/quaternion.js';
import { Instant } from '../../timing/index.js';
import type { Observation } from '../../types/predictor.js';
import type { Path } from '../prediction/path.js';
import type { World } from '../world.js';
import { Heading } from './heading.js';
import { type RotationSource, Turning } from './turning.js';

const ahead = motion();
const start = new Instant();

export class DrawnRotation implements RotationSource {
  readonly heading: Heading;
  /** The draw time from which the rotation is limited in speed, instead of being the predicted one as it is. */
  #limitedFrom = Infinity;
  readonly #turning = new Turning(this);
  readonly #path: Path;
  readonly #sent: Quat;

  /** `sent` is kept up to date with the newest rotation sent. */
  constructor(path: Path, sent: Quat, axes: Pick<World, 'up' | 'forward'>) {
    this.heading = new Heading(sent, axes);
    this.#path = path;
    this.#sent = sent;
  }

  /** Writes the rotation that is drawn at the instant's `drawTime`. */
  draw(instant: Instant, out: Quat): void {
    if (instant.drawTime < this.#limitedFrom) this.predict(instant, out);
    else this.#turning.draw(instant, out);
  }

  predict(instant: Instant, out: Quat): boolean {
    const { heading } = this;
    const path = this.#path;
    const { tracker, delay, timeout } = path;
    let matters = true;
    path.readTime(instant);
    if (delay?.isInterpolating(instant) && heading.isSent) {
      delay.keyframes.time = instant.easedTime;
      delay.keyframes.orient(out);
    } else if (tracker.orient) tracker.orient(instant.easedTime, out);
    else {
      // A path that silence has slowed still has its direction.
      instant.rate = 1;
      if (heading.followsPath) path.sampleAt(instant, ahead);
      matters = heading.orient(instant, ahead.velocity, out);
    }
    makeUnit(out);
    if (heading.isSent && timeout.isSettling(instant)) timeout.settleRotation(instant, this.#sent, out);
    return matters;
  }

  stopSmoothing(): void {
    this.#limitedFrom = Infinity;
  }

  /** Sets out from the rotation that was drawn, if any. Sent ones that are interpolated exactly need no limit. */
  startCorrection(drawTime: number, drawn: Quat | undefined, isExact: boolean, newest: Observation): void {
    const { heading } = this;
    const path = this.#path;
    const turns = heading.isSent || heading.followsPath || path.tracker.orient;
    this.#limitedFrom = turns ? -Infinity : Infinity;
    if (!turns) return;
    start.drawTime = drawTime;
    const isInterpolated = isExact && heading.isSent;
    if (isInterpolated) this.#limitedFrom = start.drawTime += newest.time - path.shownAt(drawTime);
    this.#turning.start(start, isInterpolated ? undefined : drawn, heading, newest.age);
  }
}
