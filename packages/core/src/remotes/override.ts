import { demand, isObject, readRotation, readVector } from '../check.js';
import { copy, rate, type Vec3, vec3, zero } from '../math/vector.js';
import type { PoseSource } from '../types/remotes.js';
import { setValues, type WritablePose } from './pose.js';

/** A pose that the game gives in each frame, in place of that from snapshots. */
export class Override {
  readonly source: PoseSource;
  readonly #lastPosition = vec3();
  readonly #velocity = vec3();
  #lastTime = Number.NaN;

  constructor(source: PoseSource) {
    this.source = source;
  }

  /** Returns false, and writes nothing, if the game has handed the entity back. */
  draw(drawTime: number, pose: WritablePose, up: Vec3): boolean {
    const given = this.source(drawTime);
    if (given === undefined) return false;
    const isPlaced =
      isObject(given) &&
      readVector(pose.position, given.position) &&
      readRotation(pose.rotation, given.rotation ?? 0, up);
    const isValid = isPlaced && (!given.velocity || readVector(this.#velocity, given.velocity));
    demand(isValid, 'the pose of an override', 'like { position, rotation?, velocity? }, and finite', given);
    const elapsed = drawTime - this.#lastTime;
    if (!given.velocity && elapsed > 0) rate(this.#velocity, this.#lastPosition, pose.position, elapsed / 1000);
    else if (!given.velocity && elapsed < 0) zero(this.#velocity);
    copy(pose.velocity, this.#velocity);
    copy(this.#lastPosition, pose.position);
    this.#lastTime = drawTime;
    pose.status = 'live';
    if (given.values) setValues(pose, given.values);
    if (given.data !== undefined) pose.data = given.data;
    return true;
  }
}
