import { A_VECTOR, checkOptions, demandVector } from '../check.js';
import type { Motion } from '../math/motion.js';
import { motion } from '../math/motion.js';
import { addScaled, copy, length, type Vec3, type VectorLike, vec3 } from '../math/vector.js';
import type { Observation, Predictor, Tracker, TrackerContext } from '../types/predictor.js';
import { Floor } from './floor.js';

/** The options of `ballistic`. */
export interface BallisticOptions {
  /**
   * The acceleration of an entity whose snapshots have none, per second squared. With it, the entity also rests
   * and rolls, and does not fall through a height at which it lately rested. Default: estimated.
   */
  gravity?: VectorLike;
}

/** A flight is sure until it hits something, and senders often report only its start. */
const FLIGHT_HORIZON_MS = 5000;

/** Runs the newest snapshot forward under the acceleration that `accelerationOf` picks. */
export function trackParabola(accelerationOf: (observation: Observation) => Vec3, horizon?: number): Tracker {
  const start = motion();
  const acceleration = vec3();
  let startTime = 0;
  return {
    horizon,
    observe(observation: Observation): void {
      startTime = observation.time;
      copy(start.position, observation.position);
      copy(start.velocity, observation.velocity);
      copy(acceleration, accelerationOf(observation));
    },
    sample(time: number, { position, velocity }: Motion): void {
      const t = (time - startTime) / 1000;
      addScaled(position, addScaled(position, start.position, start.velocity, t), acceleration, (t * t) / 2);
      addScaled(velocity, start.velocity, acceleration, t);
    },
  };
}

const withFloor = (flight: Tracker, floor: Floor): Tracker => ({
  horizon: flight.horizon,
  observe(observation: Observation): void {
    flight.observe(observation);
    floor.observe(observation);
  },
  sample(time: number, out: Motion): void {
    flight.sample(time, out);
    floor.support(out);
  },
});

/**
 * Constant acceleration, for things that are thrown or fired.
 *
 * @example
 * remotes.configure('grenade', { predictor: ballistic({ gravity: [0, -9.81, 0] }) });
 */
export function ballistic(options: BallisticOptions = {}): Predictor {
  checkOptions('ballistic', options, { gravity: A_VECTOR });
  const gravity = options.gravity && demandVector('gravity', options.gravity);
  const pick = ({ sent, acceleration }: Observation): Vec3 => (sent.acceleration || !gravity ? acceleration : gravity);
  function createTracker({ history }: TrackerContext): Tracker {
    const flight = trackParabola(pick, FLIGHT_HORIZON_MS);
    return gravity && length(gravity) > 0 ? withFloor(flight, new Floor(gravity, history)) : flight;
  }
  return { name: 'ballistic', createTracker };
}
