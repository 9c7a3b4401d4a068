import { createLink, type Link, type LinkSettings } from '@ghostline/core/internal/link';

/** The bad network that the inspector adds. A change is a new object. */
export type Conditions = Readonly<Pick<LinkSettings, 'latency' | 'jitter' | 'loss' | 'burstLength' | 'transport'>>;

/** A call that is being held back. */
export interface HeldCall {
  arrivedAt: number;
  run(arrivedAt: number): void;
}

export const isPerfect = ({ latency, jitter, loss }: Conditions): boolean => latency + jitter + loss === 0;

/**
 * Holds back one entity's calls, in order. Each entity has its own: on one ordered link, the slowest of a tick's hundred
 * snapshots would hold up the rest, and the jitter would vanish.
 */
export class AddedLink {
  readonly #link: Link<HeldCall['run']>;
  #conditions: Conditions | undefined;

  constructor(seed: number) {
    this.#link = createLink({ seed });
  }

  get isEmpty(): boolean {
    return this.#link.nextArrival === undefined;
  }

  /** Returns false if the link is full, as when the game's clock stands still. */
  send(run: HeldCall['run'], now: number, conditions: Conditions): boolean {
    if (conditions !== this.#conditions) this.#link.configure(conditions);
    this.#conditions = conditions;
    return this.#link.send(run, now);
  }

  /** Takes off what has arrived by `now`. */
  takeDue(now: number): HeldCall[] {
    if (!((this.#link.nextArrival ?? Infinity) <= now)) return [];
    return this.#link.receive(now).map(({ message, arrivedAt }) => ({ run: message, arrivedAt }));
  }

  /** Takes off everything, as arriving by `now` at the latest. */
  takeAll(now: number): HeldCall[] {
    const calls = this.takeDue(Number.MAX_VALUE);
    this.#link.clear();
    return calls.map(({ run, arrivedAt }) => ({ run, arrivedAt: Math.min(arrivedAt, now) }));
  }
}
