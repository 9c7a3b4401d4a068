import type { Observation, Snapshot, Vec3 } from '@ghostline/core';
import { distance, type EntityContext } from '@ghostline/core/internal/inspection';
import type { Recorder } from '@ghostline/core/internal/recorder';

/** Writes one entity's snapshots as the lab reads them: in the world, in ms, and with velocities per second. */
export class EntityRecording {
  /** Undefined where no path leads on from the last row. */
  #last: Vec3 | undefined;
  #lastTime = -Infinity;
  /** Added to each time, so that rows go on when the game's clock is set back. */
  #shift = 0;

  constructor(
    private readonly id: string,
    private readonly recorder: Recorder,
    private readonly wrapping: EntityContext['world']['wrapping'],
  ) {}

  /** Makes the next row a teleport. */
  interrupt(): void {
    this.#last = undefined;
  }

  /** `read` is what core read from a snapshot, and `given` that snapshot's rotation. */
  add(time: number, read: Observation, given: Snapshot['rotation']): void {
    const { position, sent, parent } = read;
    // A recording has no column for a parent, and a rider's position means nothing without one.
    if (parent !== undefined) return;
    if (this.#hasWrapped(position)) this.interrupt();
    const velocity = sent.velocity ? read.velocity : undefined;
    const rotation = typeof given === 'object' && given ? read.rotation : given;
    if (time + this.#shift <= this.#lastTime) this.#shift = this.#lastTime + 1 - time;
    const row = { time: time + this.#shift, position, velocity, rotation, teleport: !this.#last };
    if (!this.recorder.record(this.id, row)) return;
    this.#last = { ...position };
    this.#lastTime = row.time;
  }

  #hasWrapped(position: Vec3): boolean {
    if (!this.#last) return false;
    const nearest = { ...position };
    this.wrapping.unwrap(nearest, this.#last);
    return distance(nearest, position) > distance(nearest, this.#last) + 1e-6;
  }
}
