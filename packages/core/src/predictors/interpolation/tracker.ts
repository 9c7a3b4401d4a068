import { Keyframes } from '../../math/keyframes.js';
import type { Motion } from '../../math/motion.js';
import { copy, distance, scale, vec3 } from '../../math/vector.js';
import type { History, Observation } from '../../types/predictor.js';
import { Playhead } from './playhead.js';

/** An entity rested through a gap of this many intervals, if it has gone no further than it can in a few. */
const REST_INTERVALS = 5;
const REST_TRAVEL_INTERVALS = 2;
/** An entity that has been silent for longer than this before its despawn was at rest. */
const LAST_STRETCH_INTERVALS = 2;

/** An entity's keyframes, read at its playhead. */
export class InterpolationTracker {
  /** In ms, or undefined to adapt. A change takes effect by degrees, from the next snapshot. */
  delay: number | undefined;
  readonly playhead = new Playhead();
  readonly keyframes = new Keyframes();
  #endsAt = Infinity;
  readonly #position = vec3();
  readonly #history: Pick<History, 'interval' | 'topSpeed'>;

  constructor(history: Pick<History, 'interval' | 'topSpeed'>) {
    this.#history = history;
  }

  observe(observation: Observation): void {
    const { keyframes, playhead } = this;
    const { time, age, position, teleport } = observation;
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
    this.despawn(this.#endsAt);
  }

  /** A life seldom ends on a snapshot, so its last stretch is extrapolated. */
  despawn(time: number): void {
    this.#endsAt = time;
    const isNear = time - this.keyframes.newest <= LAST_STRETCH_INTERVALS * this.#history.interval;
    this.keyframes.runsOnUntil = isNear ? time : -Infinity;
    if (isNear) this.playhead.extend(time);
  }

  observeLate(observation: Observation): void {
    this.keyframes.add(observation, this.playhead.at(observation.time + observation.age));
  }

  /** Writes the motion for the playhead's `now`, and leaves the keyframes at the moment shown. */
  draw(out: Motion): void {
    const { keyframes, playhead } = this;
    playhead.read();
    keyframes.time = playhead.shown;
    keyframes.sample(out);
    scale(out.velocity, out.velocity, playhead.speed);
  }
}
