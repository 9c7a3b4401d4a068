// Tells a body that rests or rolls from one in flight. Depths, and their rates, are measured along gravity.

import type { Motion } from '../math/motion.js';
import { dot, normalize, type Vec3, vec3 } from '../math/vector.js';
import type { History, Observation } from '../types/predictor.js';

/** A body is level while it rises or sinks more slowly than it would after falling for this many seconds. */
const LEVEL_SECONDS = 0.015;
/** A body that gains its speed at the rate of gravity, give or take this share, is in flight. */
const FLIGHT_TOLERANCE = 0.5;
const FLOOR_LIFE_MS = 30_000;
/** A bounce can dip into the floor for one snapshot. This many in a row show that the floor is gone. */
const SNAPSHOTS_BELOW = 2;

const earlier = vec3();

export class Floor {
  readonly #down = vec3();
  readonly #gravity: number;
  readonly #history: History;
  /** The last rate of descent, as sent or else between two positions, and when it held. */
  #descent = Number.NaN;
  #descentTime = Number.NaN;
  /** Where and when it last rested, and for how many snapshots it has been below that. */
  #restDepth = Infinity;
  #restTime = -Infinity;
  #snapshotsBelow = 0;
  /** The range of depths that the present forecast keeps to. */
  #shallowest = -Infinity;
  #deepest = Infinity;

  constructor(gravity: Vec3, history: History) {
    this.#gravity = normalize(this.#down, gravity);
    this.#history = history;
  }

  observe(observation: Observation): void {
    const { time, position } = observation;
    const depth = dot(position, this.#down);
    const isResting = this.#judgeRest(observation, depth);
    if (isResting) {
      this.#restDepth = depth;
      this.#restTime = time;
    }
    const isBelow = depth > this.#restDepth + this.#gravity * LEVEL_SECONDS ** 2;
    this.#snapshotsBelow = isBelow ? this.#snapshotsBelow + 1 : 0;
    if (this.#snapshotsBelow >= SNAPSHOTS_BELOW || Math.abs(time - this.#restTime) > FLOOR_LIFE_MS) {
      this.#restDepth = Infinity;
    }
    this.#shallowest = isResting ? depth : -Infinity;
    this.#deepest = isBelow ? Infinity : this.#restDepth;
  }

  /** Keeps a predicted motion on the floor, along which it slides. */
  support({ position, velocity }: Motion): void {
    const { x, y, z } = this.#down;
    const depth = position.x * x + position.y * y + position.z * z;
    const kept = Math.max(this.#shallowest, Math.min(depth, this.#deepest));
    if (kept === depth && this.#shallowest !== depth) return;
    // In two steps, so that under gravity along an axis the height is exact.
    position.x = position.x - depth * x + kept * x;
    position.y = position.y - depth * y + kept * y;
    position.z = position.z - depth * z + kept * z;
    const descent = velocity.x * x + velocity.y * y + velocity.z * z;
    velocity.x -= descent * x;
    velocity.y -= descent * y;
    velocity.z -= descent * z;
  }

  /** At the top of its flight a body is level too, but it got there at the rate of gravity. */
  #judgeRest({ time, velocity, sent, teleport }: Observation, depth: number): boolean {
    const history = this.#history;
    const span = history.length > 1 ? time - history.time(1) : Number.NaN;
    const descent = sent.velocity
      ? dot(velocity, this.#down)
      : (1000 * (depth - dot(history.position(1, earlier), this.#down))) / span;
    const descentTime = sent.velocity ? time : time - span / 2;
    const gained = (1000 * (descent - this.#descent)) / (descentTime - this.#descentTime);
    this.#descent = descent;
    this.#descentTime = descentTime;
    const isFlying = teleport || Math.abs(gained / this.#gravity - 1) < FLIGHT_TOLERANCE;
    return !isFlying && Math.abs(descent) < this.#gravity * LEVEL_SECONDS;
  }
}
