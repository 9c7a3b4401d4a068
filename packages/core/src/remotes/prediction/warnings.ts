import { show } from '../../check.js';
import { distance, length, vec3 } from '../../math/vector.js';
import type { History } from '../../types/predictor.js';
import type { PlaybackContext } from '../playback.js';

/** A few snapshots with no time may only be those that a game sends before its clock has synced. */
const UNTIMED_TICKS = 4;
/** Velocities are judged over an entity's first steps, but more than it takes to judge its times. */
const STEPS_JUDGED = 16;
/** An entity that covers this many times what its velocities allow, in every step, has them in another unit. */
const LEAST_RATIO = 5;

const [earlier, later] = [vec3(), vec3()];

/** Warns that an entity's age is unknown, so that it trails. Interpolation trails anyway, and needs no such warning. */
export function checkLatency({ id, world, timing }: PlaybackContext): void {
  const { mode } = timing;
  if (mode === 'shared' || (mode === 'untimed' && timing.ticks < UNTIMED_TICKS) || world.latencyOf(id) !== undefined)
    return;
  const cause = mode === 'untimed' ? 'no "time"' : 'times from another clock than their arrivals';
  world.warn(
    'clocks',
    `the snapshots of ${show(id)} have ${cause}, so it trails by its latency. Send times on a clock shared through ` +
      'createClock(), or set the "latency" option: 0, if you mean it.',
  );
}

/** Notices velocities that are per tick or per ms. */
export class VelocityCheck {
  #steps = 0;
  #covered = 0;
  #allowed = 0;

  /** Takes a history whose newest snapshot came with a velocity. */
  observe(history: History, warn: PlaybackContext['world']['warn']): void {
    if (this.#steps >= STEPS_JUDGED || history.length < 2) return;
    const speed = (length(history.velocity(0, later)) + length(history.velocity(1, earlier))) / 2;
    const allowed = (speed * (history.time(0) - history.time(1))) / 1000;
    const covered = distance(history.position(0, later), history.position(1, earlier));
    if (allowed === 0) return;
    this.#steps = covered > LEAST_RATIO * allowed ? this.#steps + 1 : Infinity;
    this.#covered += covered;
    this.#allowed += allowed;
    if (this.#steps !== STEPS_JUDGED) return;
    const ratio = Math.round(this.#covered / this.#allowed);
    const unit = ratio > 500 ? 'ms' : `tick, at about ${ratio} ticks a second`;
    warn('unit', `"velocity" seems to be per ${unit}. Set the "velocityUnit" option to the ms that it is per.`);
  }
}
