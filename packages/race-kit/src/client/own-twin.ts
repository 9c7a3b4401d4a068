import { createRemotes, deadReckoning } from '@ghostline/core';
import type { TwinState } from '../protocol/messages.js';
import { TICK_MS } from '../sim/ticks.js';
import type { TruePose } from './types.js';

/** The twin drives at the server's present. It is carried on along its arc towards the draw time, by at most this many ms. */
const LONGEST_LEAD = 400;

/** The player's own twin, while it drives. The server tells of it with the truth, which a simulated outage lets through. */
export class OwnTwin {
  readonly #remotes = createRemotes({ predictor: deadReckoning({ algorithm: 7 }) });
  #isDriving = false;

  receive(twin: TwinState | undefined, now: number): void {
    const teleport = !this.#isDriving;
    this.#isDriving = twin !== undefined;
    if (!twin) return;
    const { tick, x, z, vx, vz, heading, spin } = twin;
    const motion = { position: [x, 0, z], velocity: [vx, 0, vz], rotation: heading, angularVelocity: spin };
    this.#remotes.receive('twin', { time: tick * TICK_MS, ...motion, teleport }, now);
  }

  /** Where it is at `drawTime`, or as near to that as can be told at the shared time `now`. */
  update(now: number, drawTime: number): TruePose | undefined {
    if (!this.#isDriving) return undefined;
    const time = Math.min(drawTime, now + LONGEST_LEAD);
    this.#remotes.update(time);
    const pose = this.#remotes.pose('twin');
    return pose && { position: { ...pose.position }, heading: pose.angle, age: drawTime - time };
  }
}
