import { createLink, type Delivery, type Link } from '@ghostline/core/internal/link';
import type { LinkConditions } from './types.js';

const PERFECT: LinkConditions = { roundTrip: 0, jitter: 0, loss: 0, burstLength: 1 };
const HIGHEST: LinkConditions = { roundTrip: 3000, jitter: 1000, loss: 1, burstLength: 100 };

function checkConditions(conditions: Partial<LinkConditions>): void {
  for (const [name, value] of Object.entries(conditions)) {
    if (!Object.hasOwn(HIGHEST, name)) {
      throw new TypeError(`The link has no condition "${name}". It takes ${Object.keys(HIGHEST).join(', ')}`);
    }
    const [lowest, highest] = [PERFECT, HIGHEST].map((limits) => limits[name as keyof LinkConditions]);
    if (!(typeof value === 'number' && value >= lowest && value <= highest)) {
      throw new RangeError(`The link's ${name} must be a number from ${lowest} to ${highest}, but is ${value}`);
    }
  }
}

/** Both directions of the simulated network, between the game and the real socket. */
export class SimulatedLink<Up, Down> {
  conditions: Readonly<LinkConditions> = PERFECT;
  readonly up = createLink<Up>({ seed: 1 });
  readonly down = createLink<Down>({ seed: 2 });
  #stalledUntil = Number.NEGATIVE_INFINITY;
  #timer: ReturnType<typeof setTimeout> | undefined;

  configure(changes: Partial<LinkConditions>): void {
    checkConditions(changes);
    this.conditions = { ...this.conditions, ...changes };
    const { roundTrip, ...others } = this.conditions;
    for (const link of [this.up, this.down]) link.configure({ latency: roundTrip / 2, ...others });
  }

  stall(now: number, duration: number): void {
    if (!(Number.isFinite(duration) && duration >= 0)) {
      throw new RangeError(`A stall must last a number of ms, 0 or more, but lasts ${duration}`);
    }
    this.#stalledUntil = Math.max(this.#stalledUntil, now + duration);
  }

  /** Hands on what goes up, as each falls due. Waiting for a frame instead would add that frame to the round trip. */
  pumpUp(now: () => number, send: (message: Up) => void): void {
    clearTimeout(this.#timer);
    for (const { message } of this.arrivals(this.up, now())) send(message);
    const next = this.up.nextArrival;
    if (next === undefined) return;
    this.#timer = setTimeout(() => this.pumpUp(now, send), Math.ceil(Math.max(next, this.#stalledUntil) - now()));
  }

  /** Takes what has come through one direction. */
  arrivals<Message>(direction: Link<Message>, now: number): Delivery<Message>[] {
    if (now < this.#stalledUntil) return [];
    return direction.receive(now).map((item) => ({ ...item, arrivedAt: Math.max(item.arrivedAt, this.#stalledUntil) }));
  }
}
