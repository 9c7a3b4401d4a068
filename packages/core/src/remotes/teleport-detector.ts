import { uptake } from '../math/scalar.js';
import { copy, distance, length, vec3 } from '../math/vector.js';
import type { Observation } from '../types/predictor.js';

/** A step this many times longer than the entity's top speed allows is a teleport that nobody declared. */
const JUMP_FACTOR = 10;
const SNAPSHOTS_TO_KNOW_SPEED = 5;
const TOP_SPEED_LIFE_MS = 30_000;

/** Learns how fast an entity can go, and so tells a teleport from a move. */
export class TeleportDetector {
  /** The newest position. */
  readonly position = vec3();
  /** The time of the last teleport. */
  teleportTime = -Infinity;
  #time = -Infinity;
  #topSpeed = 0;
  #snapshots = 0;
  /** Where the entity was before its newest snapshot, if that was an undeclared teleport. */
  #jumpedFrom: Observation['position'] | undefined;

  /** The fastest that it has lately moved, per second. Infinity until that is known. */
  get topSpeed(): number {
    return (this.#snapshots >= SNAPSHOTS_TO_KNOW_SPEED && this.#topSpeed) || Infinity;
  }

  /** Takes the newest snapshot, and sets its `teleport` if nothing leads to it. */
  observe(observation: Observation, interval: number): void {
    const { time, position, velocity } = observation;
    const step = distance(position, this.position);
    const elapsed = time - this.#time;
    const pace = (1000 * step) / Math.max(elapsed, interval);
    const jumpedFrom = this.#jumpedFrom;
    // One wild position is two jumps: there, and back.
    const jumps = jumpedFrom
      ? step > JUMP_FACTOR * distance(position, jumpedFrom)
      : pace > JUMP_FACTOR * Math.max(this.topSpeed, length(velocity));
    this.#jumpedFrom = jumps && !jumpedFrom && !observation.teleport ? copy(vec3(), this.position) : undefined;
    // What came just before a spawn still tells the velocity; what came before a teleport must not.
    if (jumps || observation.teleport) this.teleportTime = time;
    observation.teleport ||= jumps || elapsed === Infinity;
    if (observation.teleport) this.#snapshots = 0;
    else if (step > 0) this.#topSpeed = Math.max(pace, this.#topSpeed * (1 - uptake(elapsed, TOP_SPEED_LIFE_MS)));
    this.#topSpeed = Math.max(this.#topSpeed, length(velocity));
    this.#snapshots++;
    this.#time = time;
    copy(this.position, position);
  }
}
