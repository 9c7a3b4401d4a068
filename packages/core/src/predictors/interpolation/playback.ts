import { motion } from '../../math/motion.js';
import type { Placement } from '../../math/placement.js';
import { copyQuat, quat } from '../../math/quaternion.js';
import { copy, length, scale, type Vec3 } from '../../math/vector.js';
import { horizonOf } from '../../remotes/horizon.js';
import type { DrawnPose, Playback, PlaybackContext } from '../../remotes/playback.js';
import type { Instant, SenderTiming } from '../../timing/index.js';
import type { EntityOptions } from '../../types/options.js';
import type { Observation } from '../../types/predictor.js';
import type { DebugLine, Diagnostics } from '../../types/remotes.js';
import { InterpolationTracker } from './tracker.js';

const located = motion();

/** The playback of `createInterpolator`. It needs no estimate, prediction or convergence. */
export class InterpolationPlayback implements Playback {
  #options: EntityOptions = {};
  #heardAt = 0;
  #hasRotation = false;
  /** The newest that was sent, for snapshots that have none. */
  readonly #rotation = quat();
  readonly #timing: SenderTiming;
  readonly #tracker: InterpolationTracker;

  constructor({ timing, teleports }: PlaybackContext) {
    this.#timing = timing;
    this.#tracker = new InterpolationTracker({
      get interval(): number {
        return timing.interval;
      },
      get topSpeed(): number {
        return teleports.topSpeed;
      },
    });
  }

  /** Only a fixed delay counts from the present. An adaptive one follows the sender's clock, whatever that does. */
  get assumedLatency(): number | undefined {
    return typeof this.#options.delay === 'number' ? undefined : 0;
  }

  configure(options: EntityOptions): void {
    this.#options = options;
  }

  observe(observation: Observation): void {
    const { time, age, rotation, sent } = observation;
    const { delay } = this.#options;
    this.#hasRotation ||= sent.rotation;
    if (sent.rotation) copyQuat(this.#rotation, rotation);
    else copyQuat(rotation, this.#rotation);
    this.#heardAt = time + Math.max(0, age);
    this.#tracker.delay = delay === 'auto' ? undefined : delay;
    this.#tracker.observe(observation);
  }

  observeLate(observation: Observation): void {
    if (!observation.sent.rotation) copyQuat(observation.rotation, this.#rotation);
    this.#tracker.observeLate(observation);
  }

  despawn(time: number): void {
    this.#tracker.despawn(time);
  }

  shownAt(drawTime: number): number {
    return this.#tracker.playhead.at(this.#timing.timeAt(drawTime));
  }

  locate(time: number, out: Placement): void {
    const { keyframes } = this.#tracker;
    keyframes.time = time;
    keyframes.sample(located);
    copy(out.position, located.position);
    keyframes.orient(out.rotation);
  }

  draw(instant: Instant, pose: DrawnPose): void {
    const tracker = this.#tracker;
    const { clock, cadence, interval } = this.#timing;
    clock.read(instant);
    tracker.playhead.now = instant.senderTime;
    tracker.draw(pose);
    if (this.#hasRotation) tracker.keyframes.orient(pose.rotation);
    scale(pose.velocity, pose.velocity, instant.rate);
    instant.shownTime = tracker.keyframes.time;
    const isSilent = instant.senderTime - this.#heardAt > horizonOf(this.#options, interval);
    pose.status = isSilent && instant.shownTime >= cadence.newest ? 'stale' : 'live';
  }

  /** Interpolation is off by about the distance that it trails. */
  diagnose({ senderTime }: Instant, { velocity, status }: DrawnPose): Omit<Diagnostics, 'age'> {
    const error = (length(velocity) * (senderTime - this.#tracker.playhead.at(senderTime))) / 1000;
    return { error, confidence: Number(status === 'live' && error === 0), model: 'interpolation' };
  }

  trace(kind: DebugLine['kind']): Vec3[] | undefined {
    return kind === 'snapshots' ? this.#tracker.keyframes.positions() : undefined;
  }
}
