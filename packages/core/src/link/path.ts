import { createRandom } from './random.js';
import type { LinkSettings } from './settings.js';

/** What the network does to one message. */
export interface PacketOutcome {
  /** In ms, from leaving the sender. */
  delay: number;
  lost: boolean;
  /** How much longer it is held while others pass, in ms. 0 if it keeps its place. */
  heldBack: number;
  duplicated: boolean;
}

/** The network between the two ends, apart from their queues and their transport. */
export interface Path {
  next(settings: LinkSettings): PacketOutcome;
  /** Whether a resend is lost too. It goes a round trip later, so it shares no burst with the first try. */
  losesResend(settings: LinkSettings): boolean;
}

/** The least and the most, in ms, that a reordered message is held: enough for a game's next message to pass it. */
const SHORTEST_HOLD = 50;
const LONGEST_HOLD = 150;

/** Each effect has its own random stream, so that changing one setting leaves the luck of the others as it was. */
export function createRandomPath(seed: number): Path {
  const [delays, losses, reorders, holds, duplicates, resends] = Array.from({ length: 6 }, (_, stream) =>
    createRandom(seed, stream),
  );
  let lost = false;

  /** Gilbert's two-state model, with its two chances solved for the share lost and the mean burst. */
  function chanceOfLoss({ loss, burstLength }: LinkSettings): number {
    if (loss === 0 || loss === 1) return loss;
    const staying = Math.max(loss, 1 - 1 / burstLength);
    return lost ? staying : (loss * (1 - staying)) / (1 - loss);
  }

  return {
    next(settings: LinkSettings): PacketOutcome {
      lost = losses() < chanceOfLoss(settings);
      const hold = SHORTEST_HOLD + (LONGEST_HOLD - SHORTEST_HOLD) * holds();
      return {
        delay: Math.max(0, settings.latency + settings.jitter * (2 * delays() - 1)),
        lost,
        heldBack: reorders() < settings.reordering ? hold : 0,
        duplicated: duplicates() < settings.duplication,
      };
    },
    losesResend: ({ loss }: LinkSettings): boolean => resends() < loss,
  };
}
