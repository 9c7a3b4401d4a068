import { createRemotes, deltaCausality, type Stamp, straightLine, type TimedSnapshot } from '@ghostline/core';

export type Message = TimedSnapshot & Stamp;

/** How a client deals with delay. With neither, it draws whatever it last heard. */
export interface Scheme {
  /** Δ in ms, or undefined for no Δ-causality. */
  delta: number | undefined;
  deadReckoning: boolean;
}

/** One player's screen. */
export interface DuelClient {
  /** Takes a message, the player's own too. Returns false if it was discarded for missing Δ. */
  receive(message: Message, arrivedAt: number): boolean;
  /** How far along each car is drawn, or undefined until both are known. */
  draw(now: number, ownDistance: number): [number, number] | undefined;
}

export function createDuelClient(own: number, { delta, deadReckoning }: Scheme): DuelClient {
  const remotes = createRemotes({ predictor: deadReckoning && straightLine(), convergence: false });
  const playout = delta === undefined ? undefined : deltaCausality<Message>({ delta });
  return {
    receive(message: Message, arrivedAt: number): boolean {
      if (playout) return playout.add(message, arrivedAt) !== 'late';
      remotes.receive(message.sender, message, arrivedAt);
      return true;
    },
    draw(now: number, ownDistance: number): [number, number] | undefined {
      for (const message of playout?.release(now) ?? []) remotes.receive(message.sender, message, now);
      remotes.update(playout?.shownTime(now) ?? now);
      // Under Δ-causality the player's own car waits like any other.
      const [first, second] = [0, 1].map((car) =>
        car === own && !playout ? ownDistance : remotes.pose(car)?.position.x,
      );
      return first === undefined || second === undefined ? undefined : [first, second];
    },
  };
}
