import { Keyframes } from '../../math/keyframes.js';
import type { Motion } from '../../math/motion.js';
import type { Quat } from '../../math/quaternion.js';
import { copy, distance, scale, vec3 } from '../../math/vector.js';
import type { History, Observation, Tracker } from '../../types/predictor.js';
import { Playhead } from './playhead.js';

/** An entity rested through a gap of this many intervals, if it has gone no further than it can in a few. */
const REST_INTERVALS = 5;
const REST_TRAVEL_INTERVALS = 2;

/** An entity's keyframes, read at its playhead. */
export class InterpolationTracker implements Tracker {
  /** In ms, or undefined to adapt. A change takes effect by degrees, from the next snapshot. */
  delay: number | undefined;
  readonly playhead = new Playhead();
  readonly keyframes = new Keyframes();
  /** Absent until a rotation is sent, so that the library turns the entity with its path. */
  orient: Tracker['orient'];
  readonly #position = vec3();
  readonly #history: Pick<History, 'interval' | 'topSpeed'>;

  constructor(history: Pick<History, 'interval' | 'topSpeed'>) {
    this.#history = history;
  }

  shownTime(time: number): number {
    return this.playhead.at(time);
  }

  observe(observation: Observation): void {
    const { keyframes, playhead } = this;
    const { time, age, position, teleport, sent } = observation;
    const { interval, topSpeed } = this.#history;
    const last = keyframes.newest;
    const hasRested =
      !teleport &&
      time - last > REST_INTERVALS * interval &&
      playhead.at(time + age) >= last &&
      distance(position, this.#position) <= (topSpeed * REST_TRAVEL_INTERVALS * interval) / 1000;
    if (hasRested) keyframes.hold(time - interval);
    copy(this.#position, position);
    playhead.observe(observation, interval, hasRested ? time - interval : -Infinity, this.delay);
    const shown = playhead.at(time + age);
    keyframes.add(observation, shown);
    keyframes.dropBefore(shown - interval);
    if (sent.rotation) this.orient = this.#orient;
  }

  observeLate(observation: Observation): void {
    this.keyframes.add(observation, this.playhead.at(observation.time + observation.age));
  }

  sample(time: number, out: Motion): void {
    const { keyframes, playhead } = this;
    keyframes.time = playhead.at(time);
    keyframes.sample(out);
    scale(out.velocity, out.velocity, playhead.at(time + 1) - keyframes.time);
  }

  #orient(time: number, out: Quat): void {
    this.keyframes.time = this.playhead.at(time);
    this.keyframes.orient(out);
  }
}
